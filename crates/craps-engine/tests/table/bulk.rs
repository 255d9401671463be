//! Bulk runs take shortcuts, and must give what fresh sessions give roll by roll.

use craps_engine::table::{Event, Plan, Session, Sessions, Strategy, StrategyFile, Summary, Table};
use dice_core::{Die, Generator, Seed, Workers};
use proptest::prelude::{ProptestConfig, prop, prop_assert_eq, proptest};
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{bankroll, house};

/// Between them they use every key, and the first has more positions than are remembered.
const INTRICATE: &[&str] = &[
    "[[bet]]\non = ['fire', 'all', 'pass', 'come']\nsteps = [1, 20, 40]\nlose = 1\nodds = 10",
    "[[bet]]\non = ['pass', 'come']\namount = 5\n[[bet]]\non = ['odds 6', 'odds 8', 'field']\nsteps = [[25, 25, 0], [1, 0, 20]]\nlose = 1\nwin = 1\nend = 'reset'",
    "[[bet]]\non = ['buy 4', 'lay 6', 'hard 8']\nsteps = [40, 5]\neach = true\nwin = 1\nseven_out = 'reset'\nper_shooter = 2\nskip = 'point'\nworking = true",
    "[[bet]]\non = ['dont-come', 'put 5', 'hop 1-2']\namount = 7\nodds_win = 2\nmax = 3\nwhen = 'point'",
];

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

fn strategies() -> Vec<String> {
    StrategyFile::built_in()
        .into_iter()
        .map(|file| file.toml)
        .chain(INTRICATE.repeat(2).into_iter().map(String::from))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn bulk_runs_equal_single_sessions(
        toml in select(strategies()),
        rules in select(&["", "maximum = 30\nchip = 1\nodds = 2"][..]),
        generator in select(&[Generator::ChaCha8, Generator::ChaCha8, Generator::Macos][..]),
        dollars in select(&[6, 50, 200, 100_000][..]),
        goals in prop::array::uniform2(prop::option::weighted(0.3, 1..20_i64)),
        max_rolls in select(&[1, 30, 600][..]),
        threads in 1..4_usize,
        seed: u32,
    ) {
        let (die, house, mut limits) = (Die::default(), house(rules), bankroll(100 * dollars));
        [limits.stop_loss_cents, limits.win_goal_cents] = goals.map(|goal| goal.map(|tens| 1000 * tens));
        limits.max_rolls = max_rolls;
        let plan = Plan::from_toml(&toml, &house).unwrap();
        let sessions = Sessions::new(&die, &die, 200, Seed::with_generator(generator, seed.into()).unwrap(), &house, limits).unwrap();
        let mut one_by_one = Summary::default();
        for number in 0..200 {
            let mut session = Session::new(plan.clone(), &house, limits).unwrap();
            sessions.rolls(number).take(max_rolls as usize).for_each(|roll| session.roll(roll, |_| {}).unwrap());
            one_by_one.record(&session);
        }
        let workers = Workers::default().threads(threads);
        prop_assert_eq!(&sessions.play(&plan, workers).unwrap(), &one_by_one);
        let checked = sessions.play_with_checkpoints(&plan, &[0, 7, 99], workers).unwrap();
        prop_assert_eq!(&checked.0, &one_by_one);
        prop_assert_eq!(checked, sessions.play_with_checkpoints(&Disguised(plan), &[0, 7, 99], workers).unwrap());
    }
}
