//! The files in `tests/v1`, `tests/v1.1` and `tests/v2` are what those releases wrote and read. Never regenerate them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use craps_engine::table::House;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{objects, report, run};

/// Each golden output with its command. The file's extension is the format.
pub(crate) const GOLDEN: &[(&str, &str)] = &[
    ("craps.txt", "craps --seed 3"),
    ("craps.json", "craps --games 1e6 --seed 6"),
    ("craps.jsonl", "craps --games 4 --seed 6 --die2 loaded:6"),
    ("craps-replay.json", "craps --rolls rolls.txt"),
    ("craps-replay.jsonl", "craps --rolls rolls.txt"),
    ("duel.json", "duel --p1 6 --p2 8 --loaded p2 --rounds 1e6 --seed 6"),
    ("duel.jsonl", "duel --p1 6 --p2 faces:-1,4 --rounds 5 --seed -6 --rng glibc"),
    ("roll.txt", "roll 20 --count 12 --seed 6"),
    ("roll.json", "roll weights:1,0,2.5 --count 1e6 --seed 6"),
    ("roll.jsonl", "roll 6 --count 5 --seed 6 --rng macos"),
    ("odds-duel.json", "odds duel --p1 6 --p2 loaded:8 --rounds 1e5"),
    ("odds-craps.jsonl", "odds craps --die1 loaded:6 --house house.toml"),
    (
        "table.json",
        "table strategy.toml pass-odds iron-cross --house house.toml --sessions 500 --bankroll 300 --stop-loss 280 --win-goal 400 --seed 6",
    ),
    ("table-msvc.json", "table paroli --sessions 50 --seed 6 --rng msvc"),
    (
        "table.jsonl",
        "table strategy.toml --house house.toml --sessions 2 --max-rolls 9 --bankroll 150 --seed 6",
    ),
    ("audit.json", "audit roll.txt --die 20"),
    ("audit-ordered.json", "audit ordered.txt"),
];

/// The same for what 1.1 added. Its files leave out the sentences that may be reworded, and `left_out`.
const GOLDEN_1_1: &[(&str, &str)] = &[
    (
        "../v1.1/table.json",
        "table ../v1.1/strategy.toml --house ../v1.1/house.toml --set base=5,10 --sessions 300 --shooters 6 --rolls-per-hour 90 --seed 6",
    ),
    (
        "../v1.1/table.jsonl",
        "table ../v1.1/strategy.toml --house ../v1.1/house.toml --sessions 1 --max-rolls 12 --srr 6.5 --seed 6",
    ),
    (
        "../v1.1/table.csv",
        "table oscars-grind labouchere five-count --sessions 200 --hours 1.5 --seed 6",
    ),
    (
        "../v1.1/odds-table.json",
        "odds table inside-press ../v1.1/strategy.toml --house ../v1.1/house.toml --max-rolls 6 --bankroll 120",
    ),
    ("../v1.1/odds-table.csv", "odds table pass-odds --max-rolls 7 --srr 7"),
    (
        "../v1.1/craps.json",
        "craps --games 1e5 --throws 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,3 --seed 6",
    ),
    ("../v1.1/play.jsonl", "play --bankroll 200 --seed 6"),
    ("../v1.1/roll.jsonl", "roll 4d6ro1dl1+d8!-max(d4,2)*2 --count 5 --seed 6"),
    ("../v1.1/roll.csv", "roll 6d6cs>=5 --count 1e5 --seed 6"),
    ("../v1.1/duel.json", "duel --p1 2d20kh1 --p2 d20+3 --ties p2 --rounds 1e5 --seed 6"),
    ("../v1.1/duel.jsonl", "duel --p1 3d6 --p2 d20 --ties reroll --first-to 3 --seed 6 --rng msvc"),
    ("../v1.1/odds-roll.json", "odds roll 2d4kh1 2dF --at-least 2"),
    ("../v1.1/odds-roll.csv", "odds roll 2d4"),
    ("../v1.1/odds-duel.json", "odds duel --p1 2d6 --p2 12 --first-to 5 --score 5,3,1"),
    ("../v1.1/league.json", "league faces:2,4,9 faces:1,6,8 faces:3,5,7 --rounds 1000 --seed 6"),
    ("../v1.1/league.csv", "league 6 2d4 --rounds 1000 --seed 6"),
    ("../v1.1/check.json", "check ../v1.1/output.txt --seed 12"),
    ("../v1.1/check.csv", "check ../v1.1/output.txt --seed 12"),
    ("../v1.1/die-test.txt", "die-test --rng mac"),
    ("../v1.1/audit-craps.json", "audit ../v1.1/throws.csv --craps --by player --skip x"),
    (
        "../v1.1/audit.csv",
        "audit ../v1.1/tally.csv --tally --faces face --column red --column blue --pool",
    ),
];

/// The same for what 2.0 added.
const GOLDEN_2: &[(&str, &str)] = &[
    (
        "../v2/odds-goal.json",
        "odds goal --bankroll 30 --win-goal 30 --minimum 10 --maximum 40 --odds 2 --chip 5",
    ),
    (
        "../v2/odds-goal.csv",
        "odds goal --bankroll 20 --win-goal 20 --house crapless --bets pass --chip 5",
    ),
    ("../v2/odds-craps.csv", "odds craps --house ../v2/house.toml"),
    (
        "../v2/odds-table.json",
        "odds table ../v2/strategy.toml --house ../v2/house.toml --max-rolls 2 --bankroll 100",
    ),
    (
        "../v2/table.json",
        "table ../v2/strategy.toml --house ../v2/house.toml --set base=5..6 --sessions 300 --seed 6",
    ),
    (
        "../v2/table.jsonl",
        "table ../v2/strategy.toml --house ../v2/house.toml --sessions 1 --max-rolls 8 --seed 6",
    ),
    (
        "../v2/table.csv",
        "table pass place-6-8 --house bubble --bankroll 60 --max-rolls none --sessions 200 --seed 6",
    ),
    (
        "../v2/best-play.json",
        "table best-play --bankroll 60 --win-goal 60 --minimum 10 --sessions 200 --seed 6",
    ),
    ("../v2/play.jsonl", "play --house ../v2/house.toml --bankroll 300 --win-goal 500 --seed 6"),
    (
        "../v2/roll.jsonl",
        "roll n=1;p=(n)d6x>=6;highest(sets(p))+straight(p)+count(p>=5) --set n=4 --count 3 --seed 6",
    ),
    ("../v2/roll.json", "roll if(d20>=15)then'hit'else'miss' --count 1e5 --seed 6"),
    (
        "../v2/odds-roll.json",
        "odds roll n=1;highest(repeat(n,2d4)) --set n=1..2 --at-least 5 --at-most 3",
    ),
    ("../v2/odds-roll.csv", "odds roll 3d6 4d6dl1 --summary --at-least 15"),
    (
        "../v2/duel.json",
        "duel --p1 b=0;r=d20;r+b+10*(r==20) --p2 2d10 --set b=1 --rounds 1e5 --seed 6",
    ),
    ("../v2/odds-duel.csv", "odds duel --p1 6 --p2 6 --loaded p2 --score 350,480,170"),
    ("../v2/league.json", "league n=1;(n)d4 --set n=1,2 --rounds 1000 --seed 6"),
    ("../v2/check.json", "check ../v2/class --rng linux"),
    ("../v2/audit.json", "audit ../logs/two-sheets.xlsx --sheet Blue"),
    ("../v2/audit.csv", "audit ../v2/slips.txt --skip-bad"),
];

pub(crate) fn stored(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/v1").join(name)).unwrap()
}

/// Fields may be added, bets may be added anywhere in their list, and floats may differ in their last digits between maths libraries.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let rules = |text: &Value| House::from_record(text.as_str().unwrap()).unwrap();
            old.iter().all(|(key, old)| match (key.as_str(), new.get(key)) {
                (_, None) => false,
                // The same rules are now written out in full.
                ("house", Some(new)) => rules(old) == rules(new),
                (key, Some(new)) => WRONG_FIGURES.contains(&key) || keeps(old, new),
            })
        }
        (Value::Array(old), Value::Array(new))
            if old.iter().any(|item| item["edge"].is_object()) =>
        {
            old.iter().all(|old| new.iter().any(|new| keeps(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ if old.is_f64() => old
            .as_f64()
            .zip(new.as_f64())
            .is_some_and(|(old, new)| (old - new).abs() <= 1e-9 * old.abs()),
        _ => old == new,
    }
}

/// A CSV file as an object for each row.
fn rows(text: &str) -> Value {
    let value = |cell: String| cell.parse().unwrap_or(Value::String(cell));
    let row = |row: BTreeMap<String, String>| -> Value {
        row.into_iter().map(|(name, cell)| (name, value(cell))).collect()
    };
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).map(row).collect()
}

/// Takes the changelog's steps for the defaults that 2.0 changed. The house of 1.0 needs none, since
/// it states its chip and its least vig.
fn upgraded(words: &str) -> String {
    let mut words = words.replace("../v1.1/house.toml", "../upgraded/house.toml");
    let is_at_a_table = ["table", "odds table", "play"].iter().any(|name| words.starts_with(name));
    if is_at_a_table && !words.contains("--house") {
        words += " --house ../upgraded/default.toml";
    }
    if words.contains("--win-goal") { words + " --max-rolls 200" } else { words }
}

/// What 1.0 and 1.1 got wrong, and so is not kept.
const WRONG_FIGURES: [&str; 1] = ["loss_per_dollar_staked"];

/// The stored objects, with the one case of a wrong figure that is right elsewhere.
fn corrected(name: &str) -> Value {
    let mut old: Value = objects(&stored(name)).into();
    if name == "../v1.1/odds-table.json" {
        // Three points that each seven out at once take the last dollar on the last roll, which is ruin.
        let ended = &mut old[0]["strategies"][0]["session"]["ended"];
        ended["ruin"] = (1.0 / 729.0).into();
        ended["max_rolls"] = (728.0 / 729.0).into();
    }
    old
}

#[track_caller]
fn assert_kept(name: &str, words: &str) {
    let (stem, format) = name.rsplit_once('.').unwrap();
    let typed =
        if words.starts_with("play") { stored(&format!("{stem}.in")) } else { String::new() };
    let flag = if format == "txt" { String::new() } else { format!("--format {format}") };
    let new = run(&format!("{words} {flag}"), typed);
    let is_kept = match format {
        "txt" => new.out == stored(name),
        "csv" => keeps(&rows(&stored(name)), &rows(&new.out)),
        _ => keeps(&corrected(name), &objects(&new.out).into()),
    };
    // One student of the pinned class fails.
    let code = if name == "../v2/check.json" { 3 } else { 0 };
    assert!(is_kept && new.code == code, "{name} is now:\n{}{}", new.out, new.err);
}

#[test]
fn every_command_still_gives_what_it_gave() {
    for (name, words) in GOLDEN.iter().chain(GOLDEN_1_1) {
        assert_kept(name, &upgraded(words));
    }
    for (name, words) in GOLDEN_2 {
        assert_kept(name, words);
    }
}

#[test]
fn the_libraries_read_stored_events_whole() {
    fn check<Event: Serialize + DeserializeOwned>(name: &str) {
        for mut stored in objects(&stored(name)) {
            let event: Event = serde_json::from_value(stored.clone()).unwrap();
            // The command line adds these to say whose event it is.
            stored.as_object_mut().unwrap().retain(|key, _| key != "strategy" && key != "session");
            assert!(keeps(&stored, &serde_json::to_value(event).unwrap()), "{stored}");
        }
    }
    check::<craps_engine::Event>("craps.jsonl");
    check::<craps_engine::Event>("craps-replay.jsonl");
    check::<duel_engine::Event>("duel.jsonl");
    check::<craps_engine::table::Event>("table.jsonl");
    check::<duel_engine::Event>("../v1.1/duel.jsonl");
    check::<craps_engine::table::Event>("../v1.1/table.jsonl");
    check::<craps_engine::table::Event>("../v1.1/play.jsonl");
    check::<craps_engine::table::Event>("../v2/table.jsonl");
    check::<craps_engine::table::Event>("../v2/play.jsonl");
}

#[test]
fn stored_logs_and_reports_still_open() {
    for (words, games) in [("craps --rolls craps.txt", 1), ("craps --rolls craps.jsonl", 4)] {
        assert_eq!(report(words, "")["games"], games);
    }
    for (words, rolls) in
        [("audit roll.json", 1_000_000), ("audit roll.jsonl", 5), ("audit ../v2/roll.jsonl", 3)]
    {
        assert_eq!(report(words, "")["dice"][0]["rolls"], rolls);
    }
}
