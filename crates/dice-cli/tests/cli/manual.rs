//! The README and the manual say what the program does.

use std::fs;
use std::path::{Path, PathBuf};

use craps_engine::table::{House, Plan};
use serde_json::Value;

use crate::frozen::{GOLDEN, stored};
use crate::objects;

fn page(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)
}

#[test]
fn the_examples_run_as_shown() {
    trycmd::TestCases::new().case(page("README.md")).case(page("docs/*.md"));
}

#[test]
fn the_files_shown_are_valid_and_the_house_file_shows_the_defaults() {
    let manual = fs::read_to_string(page("docs/bets.md")).unwrap();
    let files: Vec<_> =
        manual.split("```toml\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    let (strategies, houses): (Vec<&str>, Vec<&str>) =
        files.iter().partition(|file| file.contains("[[bet]]"));
    assert_eq!(
        houses.into_iter().map(House::from_toml).collect::<Vec<_>>(),
        [Ok(House::default())]
    );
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
    for (name, _) in GOLDEN.iter().filter(|(name, _)| name.contains(".json")) {
        for key in keys(&objects(&stored(name)).into()) {
            assert!(manual.contains(&format!("`{key}`")), "{key}, of {name}");
        }
    }
}
