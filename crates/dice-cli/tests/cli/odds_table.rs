//! What strategies cost: `odds table`, the expected profit of `table`, and set dice.

use serde_json::json;

use crate::{assert_refused, objects, report, text};

fn prose(words: &str) -> String {
    text(words, "").replace('\n', " ")
}

#[test]
fn the_expected_profit_ranks_dont_pass_first_and_holds_the_exact_figure() {
    let words = "table pass dont-pass --seed 1";
    assert!(prose(words).contains(
        "dont-pass costs least for an hour's play: $4.08, against $4.24 for pass, which is beyond chance"
    ));
    let (played, solved) = (report(words, ""), report("odds table pass dont-pass", ""));
    for place in 0..2 {
        let estimate = &played["strategies"][place]["expected_profit_cents"];
        let [value, high] = ["value", "high"].map(|key| estimate[key].as_f64().unwrap());
        let exact =
            solved["strategies"][place]["session"]["expected_profit_cents"].as_f64().unwrap();
        assert!((value - exact).abs() < 2.0 * (high - value) && high - value < 3.0);
        let hourly = played["strategies"][place]["expected_profit_per_hour_cents"]["value"]
            .as_f64()
            .unwrap();
        assert!((hourly - value / 2.0).abs() < 1e-6);
    }
    assert!(prose("table pass pass --sessions 9").contains("alike to the cent"));
    assert!(prose("table pass dont-pass --sessions 3 --seed 1").contains("within chance"));
    assert!(
        report("table pass --rolls craps.txt", "")["strategies"][0]["expected_profit_cents"]
            .is_null()
    );
}

#[test]
fn a_goal_that_the_roll_limit_hides_is_pointed_out() {
    for command in ["table", "odds table"] {
        let words = format!("{command} pass --bankroll 100 --win-goal 100");
        assert!(prose(&format!("{words} --hours 2")).contains("leave out --max-rolls, --hours"));
        let lifted = prose(&words);
        assert!(lifted.contains("Hit the win goal") && !lifted.contains("--max-rolls"));
    }
}

#[test]
fn a_part_that_is_missing_is_null_with_a_note_and_one_out_of_reach_is_simulated() {
    let solved = &report("odds table bankroll-share --max-rolls 9", "")["strategies"][0];
    assert!(
        solved["long_run"].is_null()
            && solved["bankroll_needed_cents"].is_null()
            && solved["session"].is_object()
    );
    assert_eq!(
        solved["notes"][0],
        "There is no long run, since its bets depend on the money that is left."
    );

    let wide = "[[bet]]\non = ['field', 'any-7']\namount = [0.01, 1e8]";
    let solved = &report("odds table - --bankroll 1e9", wide)["strategies"][0];
    assert!(solved["long_run"].is_object() && solved["session"].is_null());
    let notes = solved["notes"].to_string();
    assert!(
        ["10,000 simulated sessions", "--chip", "--stop-loss", "--max-rolls"]
            .iter()
            .all(|part| notes.contains(part)),
        "{notes}"
    );
    // They are the sessions that `table` plays from seed 0.
    let played = &report("table - --bankroll 1e9 --seed 0", wide)["strategies"][0];
    let simulated = &solved["simulated"];
    assert_eq!(
        simulated["session"]["profit_percentiles_cents"],
        played["profit_percentiles_cents"]
    );
    assert_eq!(simulated["session"]["ended"]["ruin"], played["risk_of_ruin"]["value"]);
    assert!(
        simulated["long_run"].is_null() && text("odds table - --bankroll 1e9", wide).contains(" ~")
    );

    assert_refused(
        "odds table -",
        "[[bet]]\non = 'field'\namount = '5 / rolls'",
        &["line 3", "divides by zero"],
    );
}

#[test]
fn set_dice_take_the_place_of_the_two_dice_in_every_command() {
    let weights: Vec<u64> =
        (0..36).map(|throw| if throw / 6 + throw % 6 == 5 { 10 } else { 11 }).collect();
    let listed = weights
        .iter()
        .map(|weight| format!("{}", *weight as f64 / 4.0))
        .collect::<Vec<_>>()
        .join(",");
    for command in [
        "craps --games 99 --seed 1",
        "table pass --sessions 2 --seed 1",
        "play --seed 1",
        "odds craps",
        "odds table pass",
    ] {
        let by_rate = report(&format!("{command} --srr 6.5"), "pass 5\n\n");
        assert_eq!(by_rate, report(&format!("{command} --throws {listed}"), "pass 5\n\n"));
        let start = &objects(&text(&format!("{command} --srr 1:6.5 --format jsonl"), ""))[0];
        for head in [&by_rate, start] {
            assert!(head["throws"] == json!(weights) && head.get("die1").is_none(), "{command}");
        }
    }
    for (flags, reason) in [
        ("--srr 0.9", "from 1 up"),
        ("--srr 1e99", "17 digits"),
        ("--throws 1,2", "this is 2"),
        ("--srr 7 --die2 6", "cannot be used with"),
        ("--srr 7 --rolls craps.txt", "cannot be used with"),
        ("--srr 7 --rng mac", "default generator"),
    ] {
        assert_refused(&format!("table pass {flags}"), "", &[reason]);
    }
}
