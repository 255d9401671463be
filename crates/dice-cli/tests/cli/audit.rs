//! What `audit` concludes.

use serde_json::json;

use crate::{report, run, text};

#[test]
fn a_face_that_never_came_up_still_counts() {
    let die = &report("audit -", "1 2 3 4 5\n".repeat(12))["dice"][0];
    assert_eq!((&die["counts"], &die["biased"]), (&json!([12, 12, 12, 12, 12, 0]), &json!(true)));
    assert!(die["warnings"][0].as_str().unwrap().contains("a d6 was assumed"));
}

#[test]
fn order_is_tested_only_where_there_is_one() {
    assert_eq!(
        report("audit -", "1 2 3 4 5 6\n".repeat(50))["dice"][0]["failed_tests"],
        json!(["serial"])
    );
    assert_eq!(report("audit --counts 50,50,50,50,50,50", "")["dice"][0]["biased"], false);
}

#[test]
fn alpha_decides_the_verdict() {
    let biased = |alpha| {
        report(&format!("audit --counts 62,38 --alpha {alpha}"), "")["dice"][0]["biased"].clone()
    };
    assert_eq!([biased("0.01"), biased("0.05")], [false, true]);
}

#[test]
fn the_measured_weights_are_a_die_that_fits() {
    let weights = text("audit --counts 90,0,30", "").lines().last().unwrap().to_owned();
    assert_eq!(
        report(&format!("audit --counts 90,0,30 --die {weights}"), "")["dice"][0]["p_value"],
        1.0
    );
}

#[test]
fn warns_of_rolls_that_are_not_a_single_dies() {
    for log in ["2 7 7 6 8 12 5 9 7 ".repeat(9), "1 2 3 4 5 6 ".repeat(9) + "66"] {
        assert!(run("audit -", &log).err.contains("look less like the rolls of a d"), "{log}");
    }
    assert_eq!(run("audit -", "1 2 3 4 5 6").err, "");
}

#[test]
fn the_mean_is_shown_beside_the_expected_one() {
    let die = &report("audit --counts 10,0,30", "")["dice"][0];
    assert_eq!([&die["mean"]["value"], &die["expected_mean"]], [2.5, 2.0]);
    // Student's t for 39 degrees of freedom is 2.02269.
    assert!(
        (die["mean"]["high"].as_f64().unwrap() - 2.5 - 2.02269 * (30.0_f64 / 39.0 / 40.0).sqrt())
            .abs()
            < 1e-5
    );
    assert!(text("roll loaded:6 --count 999 --summary", "").contains("); expected 4.3333."));
}

#[test]
fn many_dice_get_a_line_each_and_their_false_alarms() {
    let faces = text("roll 6 --count 3000 --seed 1", "");
    let log: String =
        (0..).zip(faces.lines()).map(|(row, face)| format!("no{},{face}\n", row % 50)).collect();
    let shown = text("audit - --by bag", format!("bag,roll\n{log}{}", "crooked,6\n".repeat(30)));
    assert_eq!(
        shown.lines().filter(|line| line.contains(" d6 ") && !line.contains("tested")).count(),
        51
    );
    assert!(shown.contains("up to 0.51 false alarms") && shown.contains("crooked: 30 rolls"));
}

/// 20,000 throws in which a 7 comes once in `rolls_per_seven`, and all else is even.
fn throws(rolls_per_seven: f64, seed: u64) -> String {
    let seven = (1000.0 * 5.0 / (rolls_per_seven - 1.0)).round() as u64;
    let weights: Vec<u64> =
        (0..36).map(|throw| if throw / 6 + throw % 6 == 5 { seven } else { 1000 }).collect();
    let stream =
        dice_core::RollStream::new(&dice_core::LoadedDie::with_weights(&weights).unwrap(), seed, 0);
    stream
        .take(20_000)
        .map(|throw| format!("{}-{}\n", (throw - 1) / 6 + 1, (throw - 1) % 6 + 1))
        .collect()
}

#[test]
fn a_shooter_who_dodges_sevens_is_caught_though_each_die_is_fair() {
    let (setter, honest) =
        (report("audit - --craps", throws(6.5, 1)), report("audit - --craps", throws(6.0, 1)));
    assert_eq!(
        [&setter["biased"], &honest["biased"], &setter["dice"][0]["biased"]],
        [true, false, false]
    );
    let srr = |end: &str| setter["sevens"]["srr"][end].as_f64().unwrap();
    assert!(6.0 < srr("low") && srr("low") < 6.5 && 6.5 < srr("high"));
    assert_eq!(
        setter["throws"].as_array().unwrap().iter().flat_map(|count| count.as_u64()).sum::<u64>(),
        20_000
    );
}

#[test]
fn a_shooter_is_tested_as_far_as_the_log_allows() {
    let totals = report("audit ../logs/tally-of-totals.csv --craps", "");
    assert_eq!(
        [&totals["dice"], &totals["throws"], &totals["sevens"]["count"]],
        [&json!([]), &json!(null), &json!(12)]
    );
    let higher_first = |line: &str| {
        format!(
            "{}-{}\n",
            std::cmp::max(&line[..1], &line[2..]),
            std::cmp::min(&line[..1], &line[2..])
        )
    };
    let sorted =
        report("audit - --craps", throws(6.0, 2).lines().map(higher_first).collect::<String>());
    assert_eq!((&sorted["biased"], sorted["dice"].as_array().unwrap().len()), (&json!(false), 1));
    let (own, mixed) = (throws(6.0, 2), throws(6.0, 3));
    let own = own.lines().map(|line| format!("al,{}", higher_first(line)));
    let log: String = own.chain(mixed.lines().map(|line| format!("bo,{line}\n"))).collect();
    let warnings = &report("audit - --craps --by who", format!("who,roll\n{log}"))["warnings"];
    assert!(warnings[0].as_str().unwrap().contains("of al: the higher face"), "{warnings}");
    let glued = report(
        "audit - --craps",
        text("roll 6 --count 600 --seed 1", "")
            .lines()
            .map(|face| format!("{face}-{face}\n"))
            .collect::<String>(),
    );
    assert!(glued["failed_tests"].as_array().unwrap().contains(&json!("independence")));
    let each = report("audit - --craps --by who", "who,roll\nal,7\nbo,8\nal,7\n");
    assert_eq!(
        [&each["shooters"][0]["sevens"]["count"], &each["shooters"][1]["sevens"]["count"]],
        [2, 0]
    );
}

#[test]
fn a_die_that_only_shows_ones_is_not_cleared_as_a_d1() {
    assert_eq!(report("audit -", "1\n".repeat(30))["dice"][0]["biased"], json!(null));
    assert_eq!(report("audit - --die 6", "1\n".repeat(30))["dice"][0]["biased"], true);
}

#[test]
fn every_warning_is_in_the_json_too() {
    for (flags, log) in
        [("--craps", "5-2\n6-1\n4-3\n".repeat(5)), ("", "set,roll\na,5\nb,2\na,1\n".into())]
    {
        let ran = run(&format!("audit - {flags} --format json"), log);
        let warnings = &crate::objects(&ran.out)[0]["dice"][0]["warnings"];
        let in_json =
            |line: &str| warnings.as_array().unwrap().contains(&json!(line.splitn(3, ": ").last()));
        assert!(!ran.err.is_empty() && ran.err.lines().all(in_json), "{ran:?}");
    }
}
