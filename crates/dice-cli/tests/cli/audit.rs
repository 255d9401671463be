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
        assert!(run("audit -", &log).err.contains("do not look like a single die's"), "{log}");
    }
    assert_eq!(run("audit -", "1 2 3 4 5 6").err, "");
}
