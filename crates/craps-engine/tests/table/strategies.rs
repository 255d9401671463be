//! Strategy files in play.

use craps_engine::table::{Cents, Event, Refusal};
use serde_json::Value;

use crate::{Played, RICH, bankroll, play};

fn entry(keys: &str) -> String {
    format!("[[bet]]\n{}\n", keys.replace("; ", "\n"))
}

fn dollars(played: &Played) -> Vec<Cents> {
    played.profits.iter().map(|cents| cents / 100).collect()
}

fn refusals(played: &Played) -> Vec<Refusal> {
    let reason = |event: &Event| match event {
        Event::BetRefused { reason, .. } => Some(*reason),
        _ => None,
    };
    played.events.iter().filter_map(reason).collect()
}

/// The profits are those of crapssim 0.4.1, with lay and put bets working on the come-out.
#[test]
fn match_another_simulator_to_the_cent() {
    let reference: Value = serde_json::from_str(include_str!("../reference/traces.json")).unwrap();
    let traces = reference["traces"].as_array().unwrap();
    assert_eq!(traces.len(), 12);
    for trace in traces {
        let played = play(
            trace["strategy"].as_str().unwrap(),
            "",
            bankroll(RICH),
            reference["rolls"].as_str().unwrap(),
        );
        assert_eq!(Value::from(played.profits), trace["profit_cents"], "{}", trace["name"]);
    }
}

#[test]
fn each_key_does_what_the_manual_says() {
    for (keys, rolls, profits) in [
        // An idle roll and a push move nothing.
        (
            "on = 'dont-pass'; steps = [10, 20, 40]; lose = 1; win = 'reset'",
            "7 12 4 5 6 7 2",
            &[-10, -10, -10, -10, -10, 10, 20][..],
        ),
        (
            "on = 'field'; steps = [1, 2, 3]; lose = 1; win = -2",
            "5 5 5 5 3 5 3 3",
            &[-1, -3, -6, -9, -6, -7, -5, -4],
        ),
        (
            "on = 'field'; steps = [1, 2, 3]; seven_out = 1; lose = 'reset'",
            "4 7 3 7 3",
            &[1, 0, 2, 0, 1],
        ),
        (
            "on = 'field'; amount = 1; per_shooter = 2",
            "5 6 8 3 7 3 6 6 6",
            &[-1, -2, -2, -2, -2, -1, -2, -3, -3],
        ),
        // The lay on the 10 stands, although no more may be made.
        ("on = ['lay 4', 'lay 10']; amount = 40; per_shooter = 1", "4 4 7", &[-41, -41, -22]),
        ("on = 'field'; amount = 1; when = 'come-out'", "4 3 7 3", &[1, 1, 1, 2]),
        ("on = 'big 6'; amount = 1; when = 'point'", "6 6 7 6", &[0, 1, 1, 1]),
        ("on = 'place 6'; amount = 6; working = true", "6 6 7", &[7, 14, 8]),
        ("on = 'hard 6'; amount = 1; working = false", "3-3 3-3", &[0, 9]),
        ("on = 'come'; amount = 1; odds = 1; working = true; max = 1", "6 4 6 4", &[0, 0, 0, 3]),
        ("on = 'pass'; amount = 10; odds_win = 6; when = 'come-out'", "5 5", &[0, 70]),
        ("on = ['pass', 'odds 4']; amount = [10, 20]", "4 4 5 5", &[0, 50, 50, 60]),
        ("on = ['pass', 'odds 4']; amount = [10, 20]; max = 1", "4 4", &[0, 10]),
        ("on = ['pass', 'odds 4']; amount = [10, 20]; max = 2", "4 5 4", &[0, 0, 50]),
        ("on = ['field', 'any-7']; amount = 1; max = 1", "7", &[-1]),
    ] {
        assert_eq!(dollars(&play(&entry(keys), "", bankroll(RICH), rolls)), profits, "{keys}");
    }
}

#[test]
fn odds_are_trimmed_to_the_cap_and_counted_once() {
    let played =
        play(&entry("on = 'pass'; amount = 10; odds = 10"), "", bankroll(RICH), "4 5 3 6 4");
    assert_eq!((played.session.profit(), refusals(&played)), (7000, vec![Refusal::OddsLimit]));
}

#[test]
fn odds_are_trimmed_to_the_cash_and_topped_up_later() {
    let strategy = entry("on = ['pass', 'big 6']; amount = 10; odds = 'max'");
    let played = play(&strategy, "", bankroll(2500), "4 5 6 4");
    // $5 of odds, then $15 once the big 6 has paid.
    assert_eq!((dollars(&played), refusals(&played)), (vec![0, 0, 10, 50], vec![Refusal::Cash; 2]));
}

#[test]
fn a_flat_bet_is_cut_to_the_maximum() {
    let played = play(&entry("on = 'big 6'; amount = 50"), "maximum = 20", bankroll(RICH), "6 6 5");
    assert_eq!((played.session.profit(), refusals(&played)), (4000, vec![Refusal::Maximum]));
}

#[test]
fn shrinking_one_bet_pays_for_raising_an_older_one() {
    let strategy = entry("on = ['big 6', 'big 8']; steps = [[1, 9], [10, 1]]; win = 1");
    let played = play(&strategy, "", bankroll(1000), "6 6");
    assert_eq!((dollars(&played), refusals(&played)), (vec![1, 11], vec![]));
}

#[test]
fn a_bet_that_the_cash_cannot_cover_is_refused_at_each_roll() {
    let played = play(&entry("on = ['big 6', 'big 8']; amount = 10"), "", bankroll(1500), "4 5 9");
    assert_eq!((refusals(&played), played.session.ended()), (vec![Refusal::Cash; 3], None));
}
