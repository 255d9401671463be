//! `--plot`.

use std::fs;

use crate::{Ran, command, finish};

/// Runs over an existing chart, and returns what the file then holds.
fn plot(words: &str, input: &str) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    fs::write(&path, "old").unwrap();
    let ran = finish(command(words).arg("--plot").arg(&path), input);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    (ran, fs::read_to_string(path).unwrap())
}

#[test]
fn every_chart_is_small_and_has_its_legend_whatever_the_run() {
    for (words, legend) in [
        ("roll 1", "95% chance band"),
        ("roll 1000000 --count 1e6 --summary", "95% chance band"),
        ("audit --counts 1e14,0,3", "95% chance band"),
        ("duel --p1 6 --p2 8 --rounds 1e7", "95% chance band"),
        ("duel --p1 1 --p2 1 --rounds 1 --format jsonl", "95% chance band"),
        (
            "table pass paroli --sessions 50 --max-rolls 1e9 --bankroll 50 --win-goal 50",
            "5th to 95th",
        ),
        ("table pass --sessions 2 --bankroll 1", "5th to 95th"),
        ("table paroli --sessions 1 --max-rolls 20000 --bankroll 1e6 --format json", "paroli"),
    ] {
        let (ran, svg) = plot(words, "");
        assert!(
            ran.code == 0
                && svg.starts_with("<svg")
                && svg.contains(legend)
                && !svg.contains("NaN")
                && svg.len() < 60_000,
            "{words}: {}",
            ran.err
        );
    }
}

#[test]
fn a_chart_does_not_change_the_report() {
    for words in
        ["duel --p1 6 --p2 8 --rounds 300001 --seed 1", "table martingale --sessions 99 --seed 1"]
    {
        assert_eq!(plot(words, "").0.out, crate::text(words, ""));
    }
}

#[test]
fn names_from_files_stay_text() {
    let (ran, svg) = plot("audit -", "<b>&\x1b[31m,other\n1,2\n2,2\n2,1\n");
    assert!(svg.contains("&lt;b&gt;&amp;") && ran.out.contains("<b>&"));
    assert!(![svg, ran.out, ran.err].concat().contains('\x1b'));
}

#[test]
fn a_failed_run_leaves_the_old_chart() {
    for (words, input) in [("audit - --die 6", "1\n9\n"), ("table pass --rolls -", "7\n7\n99\n")] {
        let (ran, svg) = plot(words, input);
        assert_eq!((ran.code, svg.as_str()), (2, "old"));
    }
}
