//! The best play for a goal.

use std::sync::Arc;

use craps_engine::table::{
    BestPlay, Bet, Cents, Goal, Plan, SessionEnd, Strategy, StrategyOdds, Table,
};
use craps_engine::{Error, Odds, Throws};
use dice_core::{AnyDie, Workers};

use crate::exact::limits;
use crate::{fair, house, plan, rolls, set_dice};

fn solve(
    rules: &str,
    [bankroll, goal]: [Cents; 2],
    only: Option<Bet>,
    dice: &Odds,
) -> Result<BestPlay, Error> {
    let goal = Goal { bankroll_cents: 100 * bankroll, win_goal_cents: 100 * goal, only };
    BestPlay::new(goal, dice, &house(rules), Workers::default())
}

#[test]
fn chances_match_another_model() {
    for (rules, dollars, only, expected) in [
        ("maximum = 1\nodds = 0", [10, 10], Some(Bet::Pass), 0.429_755_900_81),
        ("odds = 0", [32, 96], Some(Bet::Pass), 0.242_979_287_83),
        ("minimum = 10", [100, 100], None, 0.496_934_775_47),
        ("minimum = 10", [100, 100], Some(Bet::Pass), 0.496_778_646_27),
        ("minimum = 5\ngame = 'crapless'", [60, 90], None, 0.389_341_331_5),
    ] {
        let best = solve(rules, dollars, only, &fair()).unwrap();
        let (chance, card) = (best.chances().at_the_start, best.card(Workers::default()).unwrap());
        assert!((chance - expected).abs() < 1e-10, "{chance} under {rules}");
        let of_card = card.chances.at_the_start;
        assert!(
            card.rows.len() <= 12 && of_card <= chance + 1e-12 && of_card > 0.99 * chance,
            "{of_card} under {rules}"
        );
        assert!(!best.has_an_edge());
    }
}

#[test]
fn at_a_real_table_it_gets_the_chance_that_it_promises() {
    let loaded: AnyDie = "loaded:6".parse().unwrap();
    let few_sevens = set_dice(Throws::with_sevens(1, 7).unwrap());
    for (rules, dice) in [
        ("minimum = 5", fair()),
        ("minimum = 7\nmaximum = 22\nchip = 5\nodds = [1, 1.5, 2.5]\nbar = 2", fair()),
        ("minimum = 3\ngame = 'crapless'", Odds::new(&loaded, &loaded).unwrap()),
        ("minimum = 5\nchip = 0.5", few_sevens),
    ] {
        let best = solve(rules, [32, 29], None, &dice).unwrap();
        let promised = best.chances().at_the_start;
        let (plan, house) = (Plan::of_best_play(Arc::new(best)), house(rules));
        let session = StrategyOdds::new(&plan, &dice, &house)
            .session(limits(32, 0, 29, 0, 0), Workers::default())
            .unwrap();
        assert!((session.ended(SessionEnd::WinGoal) - promised).abs() < 1e-8, "{rules}");
        assert!((session.ended(SessionEnd::Ruin) + promised - 1.0).abs() < 1e-8, "{rules}");
    }
}

#[test]
fn the_card_has_a_round_bet_for_every_worth_and_loses_little() {
    let goal = Goal { bankroll_cents: 30_050, win_goal_cents: 30_000, only: None };
    let best = BestPlay::new(goal, &fair(), &house("minimum = 13"), Workers::default()).unwrap();
    // The odd 50 cents can never be bet, so every worth has them.
    assert!(best.plays().map(|play| play.worth_cents).eq((1_350..60_050).step_by(100)));
    assert_eq!(
        (best.goal_cents(), best.play_at(60_050), best.play_at(1_250)),
        (60_050, None, None)
    );

    let card = best.card(Workers::default()).unwrap();
    let worths = card.rows.iter().flat_map(|row| (row.from_cents..=row.to_cents).step_by(100));
    assert!(worths.eq(best.plays().map(|play| play.worth_cents)));
    assert!(card.rows.windows(2).all(|pair| {
        (pair[0].bet, pair[0].amount_cents, &pair[0].odds_cents)
            != (pair[1].bet, pair[1].amount_cents, &pair[1].odds_cents)
    }));
    for row in &card.rows {
        assert!(row.amount_cents == 1_300 || row.amount_cents % 500 == 0, "{row:?}");
        assert!(row.from_cents == 1_350 || row.from_cents % 5_000 == 50, "{row:?}");
    }
    assert!(card.rows.iter().any(|row| row.odds_cents.iter().all(|&(_, odds)| odds > 0)));
    assert!(best.chances().at_the_start - card.chances.at_the_start < 0.001);
}

#[test]
fn the_card_is_bold_against_an_edge_and_timid_with_one() {
    let few_sevens = set_dice(Throws::with_sevens(1, 7).unwrap());
    for (dice, stake) in [(fair(), 2_200), (few_sevens, 1_300)] {
        let best = solve("minimum = 13\nmaximum = 22\nodds = 0", [300, 300], None, &dice).unwrap();
        let card = best.card(Workers::default()).unwrap();
        let widest = card.rows.iter().max_by_key(|row| row.to_cents - row.from_cents).unwrap();
        assert!(widest.amount_cents == stake && card.rows.len() <= 4, "{card:?}");
    }
}

#[test]
fn an_edge_on_the_odds_counts_only_where_odds_may_be_taken() {
    // Pass still loses with these dice, but its odds gain.
    let dice = set_dice(Throws::with_sevens(10, 61).unwrap());
    let has_an_edge = |rules, bet| solve(rules, [10, 10], Some(bet), &dice).unwrap().has_an_edge();
    assert!(has_an_edge("", Bet::Pass));
    assert!(!has_an_edge("odds = 0", Bet::Pass) && !has_an_edge("", Bet::DontPass));
}

#[test]
fn a_line_bet_that_it_would_not_have_made_still_gets_the_best_odds() {
    let best = solve("minimum = 10", [100, 30], None, &fair()).unwrap();
    assert_ne!(best.play_at(10_000).unwrap().amount_cents, 2_200);
    let mut table = Table::new(&house("minimum = 10"), 10_000).unwrap();
    table.make(Bet::Pass, 2_200).unwrap();
    table.roll(rolls("4")[0]).unwrap();
    Plan::of_best_play(Arc::new(best)).bet(&mut table);
    // The line wins $22, so $4 at 2 to 1 just reaches the goal.
    assert_eq!(table.wagers()[0].odds(), 400);
}

#[test]
fn even_a_hopeless_goal_is_played_as_well_as_it_can_be() {
    let few_sevens = set_dice(Throws::with_sevens(1, 100).unwrap());
    let best = solve("maximum = 2\nodds = 0", [20, 80], Some(Bet::DontPass), &few_sevens).unwrap();
    assert!(best.chances().at_the_start < 1e-20);
    assert_eq!(best.play_at(2_000).unwrap().amount_cents, 200);
}

#[test]
fn steady_bets_have_the_chances_of_the_built_in_strategies() {
    let (rules, dice) = ("minimum = 15", fair());
    let best = solve(rules, [60, 50], None, &dice).unwrap();
    for (name, bet, takes_odds) in [
        ("pass", Bet::Pass, false),
        ("pass-odds", Bet::Pass, true),
        ("dont-pass-odds", Bet::DontPass, true),
    ] {
        let (stake, steady) =
            best.steady_chances((bet, 1_000), takes_odds, Workers::default()).unwrap().unwrap();
        let (plan, house) = (plan(name, &house(rules)), house(rules));
        let session = StrategyOdds::new(&plan, &dice, &house)
            .session(limits(60, 0, 50, 0, 0), Workers::default())
            .unwrap();
        assert!(
            stake == 1_500
                && (session.ended(SessionEnd::WinGoal) - steady.at_the_start).abs() < 1e-8,
            "{name}"
        );
    }
}

#[test]
fn of_equal_plays_it_takes_the_smallest() {
    // A win of any size is enough here, and a loss of any size is ruin.
    let best = solve("minimum = 10", [12, 1], None, &fair()).unwrap();
    let play = best.play_at(1_200).unwrap();
    assert!(play.amount_cents == 1_000 && play.odds_cents.iter().all(|&(_, odds)| odds == 0));

    // With an edge it pays to take one's time, even where the goal is all but certain.
    let few_sevens = set_dice(Throws::with_sevens(1, 100).unwrap());
    let best = solve("odds = 0", [100, 100], None, &few_sevens).unwrap();
    assert!(
        best.has_an_edge()
            && best.plays().all(|play| (play.bet, play.amount_cents) == (Bet::Pass, 100))
    );
}

#[test]
fn what_cannot_be_played_or_solved_is_refused_at_once() {
    let refusal = |rules, dollars, only| solve(rules, dollars, only, &fair()).unwrap_err();
    assert!(matches!(
        refusal("chip = 0.01", [300, 300], None),
        Error::GoalTooFine { chip: Some(25), .. }
    ));
    assert!(matches!(
        refusal("", [5_000, 5_000], None),
        Error::GoalTooFine { chip: Some(500), .. }
    ));
    assert!(matches!(refusal("", [1, 1_000_000_000], None), Error::GoalTooFine { chip: None, .. }));
    assert!(matches!(
        refusal("game = 'crapless'", [9, 9], Some(Bet::DontPass)),
        Error::NotInThisGame { .. }
    ));
    for (rules, only) in [
        ("minimum = 15", None),
        ("minimum = 6\nmaximum = 9\nchip = 5", None),
        ("", Some(Bet::Field)),
    ] {
        assert!(matches!(refusal(rules, [10, 10], only), Error::NoWayToGoal(_)), "{rules}");
    }
}

#[test]
fn ruin_is_certain_only_where_the_money_drains_away() {
    let few_sevens = set_dice(Throws::with_sevens(1, 7).unwrap());
    let mixed = "[[bet]]\non = ['place 6', 'any-7']\namount = [6, 50]";
    for (strategy, rules, dice, is_certain) in [
        ("pass-odds", "", fair(), true),
        ("bankroll-share", "", fair(), true),
        ("place-6-8", "", few_sevens.clone(), false),
        (mixed, "", few_sevens, true),
        ("[[bet]]\non = 'field'\namount = 5", "pays.field = { 2 = 3, 12 = 3 }", fair(), false),
    ] {
        let (plan, house) = (plan(strategy, &house(rules)), house(rules));
        assert_eq!(
            StrategyOdds::new(&plan, &dice, &house).is_ruin_certain(Workers::default()),
            Ok(is_certain),
            "{strategy}"
        );
    }
}
