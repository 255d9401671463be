//! The README and the manual say what the program does.

use std::fs;
use std::path::{Path, PathBuf};

use craps_engine::table::{House, Plan};
use serde_json::Value;

use crate::frozen::GOLDEN;
use crate::{objects, run, text};

/// Runs that write fields which the golden runs do not.
const MORE_RUNS: &[&str] = &[
    "table pass --rolls ../logs/no-rolls.csv --skip 1",
    "audit ../logs/totals.csv --craps --by player",
    "audit ../logs/labelled-list.txt --list",
    "craps --rolls craps.txt",
    "play --seed 1",
    "odds goal --bankroll 20 --win-goal 20",
    "odds table pass bankroll-share --srr 7 --max-rolls 9",
    "craps --srr 7 --seed 1",
    "odds roll 2d6 --at-least 7",
    "odds roll 2d6 --at-most 7 --summary",
    "roll r=d6;repeat(2,d6+r)",
    "roll 4d6dl1",
    "duel --p1 2d6 --p2 12 --first-to 2",
    "league 6 2d4 --rounds 9",
    "odds duel --p1 6 --p2 8 --score 1,2,3",
    "check craps.txt",
    "check ../../../../docs/assignments.in/class/ann",
    "check --seeds --rng mac",
];

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)
}

#[test]
fn the_examples_run_as_shown() {
    trycmd::TestCases::new().case(page("README.md")).case(page("docs/*.md"));
}

#[test]
fn the_files_shown_are_valid_and_the_house_file_shows_the_defaults() {
    let manual = ["docs/bets.md", "docs/strategies.md"]
        .map(|name| fs::read_to_string(page(name)).unwrap())
        .concat();
    let files: Vec<_> =
        manual.split("```toml\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    let (strategies, houses): (Vec<&str>, Vec<&str>) =
        files.iter().partition(|file| file.contains("[[bet]]"));
    let houses: Vec<House> =
        houses.into_iter().map(|file| House::from_toml(file).unwrap()).collect();
    assert!(houses[0] == House::default());
    assert!(!strategies.is_empty());
    for file in strategies {
        Plan::from_toml(file, &House::default()).unwrap();
    }
}

#[test]
fn every_field_is_listed() {
    fn keys(value: &Value) -> Vec<String> {
        match value {
            Value::Object(fields) => fields
                .iter()
                .flat_map(|(key, value)| keys(value).into_iter().chain([key.clone()]))
                .collect(),
            Value::Array(items) => items.iter().flat_map(keys).collect(),
            _ => Vec::new(),
        }
    }
    let manual = fs::read_to_string(page("docs/formats.md")).unwrap();
    let runs = GOLDEN.iter().map(|&(_, words)| words).chain(MORE_RUNS.iter().copied());
    for (words, format) in runs.flat_map(|words| [(words, "json"), (words, "jsonl")]) {
        // The events of a long run are those of a short one.
        let words = words.replace("1e6", "9").replace("--sessions 500", "--sessions 5");
        for key in keys(&objects(&text(&format!("{words} --format {format}"), "")).into()) {
            let is_point = key.parse::<u8>().is_ok();
            assert!(is_point || manual.contains(&format!("`{key}`")), "{key}, of {words}");
        }
        if format == "json" {
            // A command that has no CSV writes nothing.
            let table = run(&format!("{words} --format csv"), "").out;
            for column in table.lines().take(1).flat_map(|header| header.split(',')) {
                assert!(manual.contains(&format!("`{column}`")), "{column}, of {words}");
            }
        }
    }
}
