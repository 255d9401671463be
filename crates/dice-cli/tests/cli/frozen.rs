//! The files in `tests/v1` are what version 1 wrote and read. Never regenerate them.

use std::fs;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{objects, report, text};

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

pub(crate) fn stored(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/v1").join(name)).unwrap()
}

/// Fields may be added, new bets may follow the old, and floats may differ in their last digits between maths libraries.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            let has_new_bets =
                old.len() < new.len() && new.iter().all(|item| item["bet"].is_string());
            (old.len() == new.len() || has_new_bets)
                && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ if old.is_f64() => old
            .as_f64()
            .zip(new.as_f64())
            .is_some_and(|(old, new)| (old - new).abs() <= 1e-9 * old.abs()),
        _ => old == new,
    }
}

#[test]
fn every_command_still_gives_what_it_gave() {
    for &(name, words) in GOLDEN {
        match name.split_once('.').unwrap().1 {
            "txt" => assert_eq!(text(words, ""), stored(name)),
            format => {
                let new = text(&format!("{words} --format {format}"), "");
                assert!(
                    keeps(&objects(&stored(name)).into(), &objects(&new).into()),
                    "{name} is now:\n{new}"
                );
            }
        }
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
}

#[test]
fn stored_logs_and_reports_still_open() {
    for (words, games) in [("craps --rolls craps.txt", 1), ("craps --rolls craps.jsonl", 4)] {
        assert_eq!(report(words, "")["games"], games);
    }
    for (words, rolls) in [("audit roll.json", 1_000_000), ("audit roll.jsonl", 5)] {
        assert_eq!(report(words, "")["dice"][0]["rolls"], rolls);
    }
}
