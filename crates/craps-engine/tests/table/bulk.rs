//! Bulk runs look their moves up, and must give what the plain interpreter gives roll by roll.

use std::sync::atomic::{AtomicU64, Ordering};

use craps_engine::table::{Event, Plan, Session, Sessions, Strategy, StrategyFile, Summary, Table};
use dice_core::{Die, Generator, Seed, Workers};
use proptest::prelude::{ProptestConfig, prop, prop_assert_eq, prop_oneof, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::exact::limits;
use crate::{HOUSE_OF_ITS_OWN, bankroll, house, random};

const SESSIONS: u64 = 120;

/// A plan that the bulk run cannot recognise as one.
#[derive(Clone)]
struct Disguised(Plan);

impl Strategy for Disguised {
    fn bet(&mut self, table: &mut Table) {
        self.0.bet(table);
    }

    fn settled(&mut self, events: &[Event]) {
        self.0.settled(events);
    }
}

fn built_in() -> Vec<String> {
    StrategyFile::built_in().into_iter().map(|file| file.toml).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn bulk_runs_equal_single_sessions(
        toml in prop_oneof![1 => select(built_in()), 5 => random::strategy_file()],
        rules in random::house_file(),
        dice in [random::die(), random::die()],
        generator in select(&[Generator::ChaCha8, Generator::ChaCha8, Generator::Macos][..]),
        cents in prop_oneof![1 => 0..3_000_i64, 4 => 3_000..30_000_i64, 1 => select(&[10_000, 10_000_000][..])],
        goals in prop::array::uniform2(prop::option::weighted(0.2, 1..20_i64)),
        max_rolls in select(&[1, 30, 30, 100, 100, 900][..]),
        shooters in prop::option::weighted(0.2, 1..6_u64),
        threads in 1..4_usize,
        seed: u32,
    ) {
        let (house, mut limits) = (house(&rules), bankroll(cents));
        [limits.stop_loss_cents, limits.win_goal_cents] = goals.map(|goal| goal.map(|tens| 1000 * tens));
        (limits.max_rolls, limits.max_shooters) = (max_rolls, shooters);
        let plan = random::plan(&toml, &house)?;
        let seed = Seed::with_generator(generator, seed.into()).unwrap();
        let sessions = Sessions::new(&dice[0], &dice[1], SESSIONS, seed, &house, limits).unwrap();
        let mut one_by_one = Summary::default();
        for number in 0..SESSIONS {
            let mut session = Session::new(plan.clone(), &house, limits).unwrap();
            sessions.rolls(number).take(max_rolls as usize).for_each(|roll| session.roll(roll, |_| {}).unwrap());
            one_by_one.record(&session);
        }
        let workers = Workers::default().threads(threads);
        prop_assert_eq!(&sessions.play(&plan, workers).unwrap().summary, &one_by_one);
        let sessions = sessions.with_checkpoints(&[0, 7, 99]);
        let checked = sessions.play(&plan, workers).unwrap();
        prop_assert_eq!(&checked.summary, &one_by_one);
        prop_assert_eq!(checked, sessions.play(&Disguised(plan), workers).unwrap());
    }

    /// With no rules and mostly enough cash, a plan is likely to be played in parts.
    #[test]
    fn plans_in_parts_equal_the_whole(
        toml in random::strategy_file(),
        rules in random::house_file(),
        dice in [random::die(), random::die()],
        dollars in select(&[150, 400, 1_000, 100_000][..]),
        goals in prop::array::uniform2(prop::option::weighted(0.2, 5..40_i64)),
        shooters in prop::option::weighted(0.2, 1..30_u64),
        seed: u64,
    ) {
        let (house, mut limits) = (house(&rules), bankroll(100 * dollars));
        [limits.stop_loss_cents, limits.win_goal_cents] = goals.map(|goal| goal.map(|tens| 1000 * tens));
        (limits.max_rolls, limits.max_shooters) = (300, shooters);
        let plan = random::plan(toml.split("[[after]]").next().unwrap(), &house)?;
        let sessions = Sessions::new(&dice[0], &dice[1], 20, Seed::new(seed), &house, limits).unwrap();
        let sessions = sessions.with_checkpoints(&[0, 7, 99]);
        let plain = sessions.play(&Disguised(plan.clone()), Workers::default());
        prop_assert_eq!(sessions.play(&plan, Workers::default()), plain);
    }
}

#[test]
fn bulk_runs_follow_the_houses_game_and_its_side_bets() {
    let (house, limits) = (house(HOUSE_OF_ITS_OWN), bankroll(60_000));
    let die = Die::default();
    let sessions = Sessions::new(&die, &die, SESSIONS, Seed::new(1), &house, limits).unwrap();
    for bets in [
        "'pass', 'come'",
        "'across', 'fire'",
        "'put 11', 'buy 2', 'pairs'",
        "'long hand', 'replay'",
    ] {
        let odds = if bets.contains("pass") { "odds = 'max'" } else { "" };
        let plan = crate::plan(
            &format!("[[bet]]\non = [{bets}]\nsteps = [5, 8]\nwin = 1\n{odds}"),
            &house,
        );
        let plain = sessions.play(&Disguised(plan.clone()), Workers::default());
        assert_eq!(sessions.play(&plan, Workers::default()), plain, "{bets}");
    }
}

#[test]
fn sessions_in_parts_end_for_every_reason_as_whole_ones_do() {
    let (house, die) = (house(""), Die::default());
    for bets in ["'place 5', 'place 9', 'field'", "'across', 'field'"] {
        let toml = format!(
            "[[bet]]\non = [{bets}]\nsteps = [30, 60, 90]\neach = true\nwin = 1\nlose = 'reset'"
        );
        let plan = crate::plan(&toml, &house);
        for limits in [
            limits(1_000_000, 0, 0, 600, 0),
            limits(1_000_000, 0, 0, 600, 9),
            limits(1_000_000, 900, 700, 600, 0),
            limits(1_500, 0, 0, 100, 0),
        ] {
            let sessions = Sessions::new(&die, &die, 40, Seed::new(1), &house, limits).unwrap();
            let plain = sessions.play(&Disguised(plan.clone()), Workers::default());
            assert_eq!(sessions.play(&plan, Workers::default()), plain, "{bets}: {limits:?}");
        }
    }
}

#[test]
fn progress_adds_up_and_comes_during_a_long_session() {
    let (die, house, mut limits) = (Die::default(), house(""), bankroll(1_000_000));
    limits.max_rolls = 2_000_000;
    let plan = Plan::from_toml("[[bet]]\non = 'pass'\namount = 10", &house).unwrap();
    let sessions = Sessions::new(&die, &die, 3, Seed::new(1), &house, limits).unwrap();
    let (done, reports) = (AtomicU64::new(0), AtomicU64::new(0));
    let count = |size| {
        done.fetch_add(size, Ordering::Relaxed);
        reports.fetch_add(1, Ordering::Relaxed);
    };
    let workers = Workers::default().on_progress(&count);
    let summary = sessions.play(&plan, workers).unwrap();
    assert_eq!(done.into_inner(), 6_000_000);
    assert!(summary.rolls < 6_000_000 && reports.into_inner() > summary.rolls / 100_000);
}

#[test]
fn a_run_stops_when_asked_even_within_a_session() {
    let (die, house, mut limits) = (Die::default(), house(""), bankroll(100_000_000_000));
    limits.max_rolls = 1_000_000_000_000;
    let plan = Plan::from_toml("[[bet]]\non = 'pass'\namount = 1", &house).unwrap();
    let sessions = Sessions::new(&die, &die, 3, Seed::new(1), &house, limits).unwrap();
    let done = AtomicU64::new(0);
    let count = |size| _ = done.fetch_add(size, Ordering::Relaxed);
    let stop = || done.load(Ordering::Relaxed) >= 50_000;
    let stopped = sessions.play(&plan, Workers::default().on_progress(&count).stop_when(&stop));
    assert_eq!(stopped, Err(dice_core::Error::Stopped.into()));
    assert!(done.into_inner() < 100_000);
}

#[test]
fn only_very_long_formulas_draw_on_the_budget() {
    let (die, house) = (Die::default(), house(""));
    let sessions = Sessions::new(&die, &die, 100, Seed::new(1), &house, bankroll(100_000)).unwrap();
    let play = |rules: usize| {
        let rule = "[[after]]\nwhen = 'worth + worth + worth < 0'\nstop = true\n".repeat(rules);
        let toml = format!("[[bet]]\non = 'pass'\namount = 10\n{rule}");
        let budget = dice_core::Budget::new(1_000_000, u64::MAX);
        let plan = Plan::from_toml(&toml, &house).unwrap();
        sessions.play(&plan, Workers::default().within(&budget)).map(drop)
    };
    assert_eq!([play(10), play(300)], [Ok(()), Err(dice_core::Error::BudgetSpent.into())]);
}
