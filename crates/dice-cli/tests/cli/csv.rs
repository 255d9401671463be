//! `--format csv`.

use std::collections::HashMap;

use crate::{assert_refused, report, text};

fn rows(words: &str, input: &str) -> Vec<HashMap<String, String>> {
    let written = text(&format!("{words} --format csv"), input);
    csv::Reader::from_reader(written.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_table_has_the_figures_of_its_report() {
    for (words, count, column, pointer) in [
        ("roll loaded:6 --count 99 --seed 1", 6, "count", "/counts/5"),
        ("odds duel --p1 6 --p2 8 --rounds 3", 3, "match", "/match/tie/value"),
        ("odds roll 2d6 d4", 15, "chance", "/rolls/1/chances/3/value"),
        ("odds craps --srr 7", 87, "edge", "/bets/86/edge/value"),
        (
            "table pass paroli --sessions 9 --seed 1",
            2,
            "expected_profit_cents",
            "/strategies/1/expected_profit_cents/value",
        ),
        (
            "table pass --sessions 1 --seed 1",
            1,
            "mean_profit_cents",
            "/strategies/0/mean_profit_cents/value",
        ),
        ("table pass --rolls craps.txt", 1, "rolls", "/strategies/0/rolls"),
        (
            "odds table pass paroli --bankroll 50",
            2,
            "ended_ruin",
            "/strategies/1/session/ended/ruin",
        ),
        ("audit --counts 5,9,31", 3, "p_value", "/dice/0/p_value"),
        ("audit craps.txt --craps", 11, "expected", "/totals/expected/10"),
    ] {
        let rows = rows(words, "");
        let (cell, field) = (
            rows[count - 1][column].parse::<f64>().unwrap(),
            report(words, "").pointer(pointer).unwrap().as_f64().unwrap(),
        );
        assert!(rows.len() == count && (cell - field).abs() <= 1e-14 * field.abs(), "{words}");
    }
}

#[test]
fn a_name_that_a_spreadsheet_would_run_stays_text() {
    let rows = rows("audit - --by who --die d2", "who,roll\n=1+1,1\n@x,2\n\"a,\"\"b\",1\n-cmd,2\n");
    let mut names: Vec<&str> = rows.iter().step_by(2).map(|row| &*row["name"]).collect();
    names.sort();
    assert_eq!(names, ["'-cmd", "'=1+1", "'@x", "a,\"b"]);
}

#[test]
fn a_game_has_no_table() {
    for words in ["craps", "duel", "play"] {
        assert_refused(&format!("{words} --format csv"), "", &["text, json, jsonl]"]);
    }
}

#[test]
fn a_total_that_is_sure_to_be_reached_has_a_chance_of_exactly_one() {
    let table = text("odds roll 2d20kh1 --format csv", "");
    assert!(
        table.contains("\n2d20kh1,1,0.0025,1.0,0.0025\n") && table.ends_with(",0.0975,1.0\n"),
        "{table}"
    );
}
