//! Questions from published games, and how large a pool can be solved.

use dice_core::{Budget, Error, Workers};

use crate::{expression, mean_of};

/// A roll, how many results it has, and the chances of some of them.
type Question = (&'static str, usize, &'static [(&'static str, f64)]);

/// The chances are icepool's, from each game's rule and not from the expression.
#[rustfmt::skip]
const QUESTIONS: &[Question] = &[
    (r#"stat = 1; r = 2d6 + stat; if r >= 10 then "strong hit" else if r >= 7 then "weak hit" else "miss""#, 3, &[("miss", 0.2777777777777778), ("strong hit", 0.2777777777777778), ("weak hit", 0.4444444444444444)]),
    ("repeat(20, d6 >= 3 and d6 >= 4 and d6 < 5)", 21, &[("0", 0.006563124027908685), ("10", 0.004395706825024886), ("20", 8.624813731972339e-14)]),
    ("dmg = 8d6; if d20 + 2 >= 15 then dmg / 2 else dmg", 45, &[("4", 2.1433470507544583e-06), ("26", 0.04486311156835848), ("48", 3.5722450845907636e-07)]),
    ("ac = 15; r = d20; if r == 20 then 2d8 + 4 else if r > 1 and r + 7 >= ac then d8 + 4 else 0", 17, &[("0", 0.35), ("12", 0.08046875), ("20", 0.00078125)]),
    ("repeat(2, (r = 3d20kh1; if r >= 19 then 2d8 + 5 else if r + 8 >= 17 then d8 + 5 else 0))", 38, &[("0", 0.004096), ("24", 0.05893037255859375), ("42", 1.7929931640625e-05)]),
    (r#"r = d20; m = r + 9 - 20; g = (m > -10) + (m >= 0) + (m >= 10) + (r == 20) - (r == 1); if g >= 3 then "critical success" else if g == 2 then "success" else if g == 1 then "failure" else "critical failure""#, 4, &[("critical failure", 0.05), ("critical success", 0.05), ("failure", 0.45), ("success", 0.45)]),
    (r#"n = 3; p = (n)d6; if count(p == 6) >= 2 then "critical" else if highest(p) == 6 then "success" else if highest(p) >= 4 then "partial" else "bad""#, 4, &[("bad", 0.125), ("critical", 0.07407407407407407), ("partial", 0.4537037037037037), ("success", 0.3472222222222222)]),
    (r#"beaten = count(2d10 < d6 + 2); if beaten == 2 then "strong hit" else if beaten == 1 then "weak hit" else "miss""#, 3, &[("miss", 0.33166666666666667), ("strong hit", 0.23166666666666666), ("weak hit", 0.43666666666666665)]),
    ("p = 5d6; if count(p == 6) > 0 then count(p == 6) else (count(p > 1))d6cs=6", 6, &[("0", 0.1964962361767346), ("3", 0.03930528036037867), ("5", 0.00014553591085369777)]),
    ("p = 6d10; hits = count(p >= 6); ones = count(p == 1); if hits == 0 and ones > 0 then -1 else max(hits - ones, 0)", 8, &[("-1", 0.011529), ("3", 0.235), ("6", 0.015625)]),
    ("5d10x>=9cs>=8", 106, &[("0", 0.16807), ("53", 3.045680711892688e-32), ("105", 3.080390958554598e-73)]),
    (r#"p = 6d6; hit = count(p >= 5) > 0; if count(p == 1) > 3 then (if hit then "glitch" else "critical glitch") else if hit then "hit" else "miss""#, 4, &[("critical glitch", 0.0033007544581618656), ("glitch", 0.005401234567901234), ("hit", 0.9068072702331962), ("miss", 0.08449074074074074)]),
    (r#"t = 3d(faces:0,100,100,200,1,1,101,2) - 2d(faces:0,100,200,1,1,1,2,101); s = (t + 50) / 100; a = t - 100 * s; if s > 0 then (if a > 0 then "success, advantage" else if a < 0 then "success, threat" else "success") else if a > 0 then "failure, advantage" else if a < 0 then "failure, threat" else "failure""#, 6, &[("failure", 0.08251953125), ("failure, advantage", 0.27764892578125), ("failure, threat", 0.04296875), ("success", 0.170623779296875), ("success, advantage", 0.1796875), ("success, threat", 0.246551513671875)]),
    ("a = highest(3d6, 2); b = 2d6; (highest(a) > highest(b)) + (lowest(a) > lowest(b))", 3, &[("0", 0.2925668724279835), ("1", 0.3357767489711934), ("2", 0.37165637860082307)]),
    (r#"p = 5d6; s = sets(p); if highest(s) == 5 then "yahtzee" else if highest(s) == 4 then "four of a kind" else if lowest(s) == 2 then "full house" else if straight(p) == 5 then "large straight" else if straight(p) == 4 then "small straight" else if highest(s) == 3 then "three of a kind" else "nothing""#, 7, &[("four of a kind", 0.019290123456790122), ("full house", 0.038580246913580245), ("large straight", 0.030864197530864196), ("nothing", 0.6327160493827161), ("small straight", 0.12345679012345678), ("three of a kind", 0.15432098765432098), ("yahtzee", 0.0007716049382716049)]),
    ("highest(sets(6d10))", 6, &[("1", 0.1512), ("4", 0.01215), ("6", 1e-05)]),
    ("repeat(2d6, if d6 >= 3 and d6 >= 4 and d6 < 5 then d3 else 0)", 37, &[("0", 0.20629450250752146), ("18", 3.451330115248528e-05), ("36", 7.580402694116314e-16)]),
    ("s = sets(6d6); count(s == 2) + 3 * count(s == 3) + 9 * count(s == 4) + 27 * count(s == 5) + 81 * count(s == 6)", 10, &[("0", 0.015432098765432098), ("6", 0.006430041152263375), ("81", 0.0001286008230452675)]),
    ("highest(repeat(6, 4d6dl1))", 16, &[("3", 2.1104253300858436e-19), ("11", 0.0027992456955004247), ("18", 0.09336788352756521)]),
];

fn within(steps: u64, text: &str) -> Result<dice_core::ExpressionOdds, Error> {
    expression(text).odds_with(Workers::default().within(&Budget::new(steps, u64::MAX)))
}

#[test]
fn match_another_tool_with_little_work() {
    for &(text, results, chances) in QUESTIONS {
        let (roll, odds) = (expression(text), within(10_000_000, text).expect(text));
        assert_eq!(odds.chances().len(), results, "{text}");
        for (result, chance) in chances {
            let label = roll.labels().iter().position(|label| label == result);
            let total = label.map_or_else(|| result.parse().unwrap(), |place| place as i64);
            assert!((odds.exactly(total).value() / chance - 1.0).abs() < 1e-12, "{text}: {result}");
        }
    }
}

/// Listing their throws, or even their sorted pools, would take hours.
#[test]
fn large_pools_are_solved_face_by_face() {
    for (text, mean) in [
        ("p = 30d10; count(p >= 6) - count(p == 1)", "12"),
        ("t = d4 + 5; p = 30d10; count(p >= t) - count(p == 1)", "15/2"),
        ("p = 20d10; highest(p) + lowest(p)", "11"),
        ("p = pool(10d6, 10d8); p - count(p == 1)", "925/12"),
        ("sum(sets(20d10))", "20"),
        ("n = 0; repeat(n, 1000d1000)", "0"),
        ("a = 50d6; b = 50d6; c = 50d6; t = a + b + c; t + t - t", "525"),
        ("a = d9000; b = d9000; if d2 == 1 then a + b else a - b", "9001/2"),
        ("p = 60d1000; count(p > 500) - count(p <= 100)", "24"),
        ("a = 100d6; b = 100d6; t = a + b; if t > 700 then t else t", "700"),
        ("a = d100; b = d100; c = d100; e = d100; (a-a+a) + (b-b+b) + (c-c+c) + (e-e+e)", "202"),
    ] {
        assert_eq!(mean_of(&within(500_000_000, text).expect(text)).to_string(), mean, "{text}");
    }
    let widest = within(50_000_000, "highest(sets(20d10))").unwrap();
    assert_eq!(widest.exactly(20).fraction().unwrap().to_string(), "1/10000000000000000000");
}

#[test]
fn only_like_dice_of_a_pool_are_taken_together() {
    let chances = |text| -> Vec<_> {
        let odds = expression(text).odds().unwrap();
        odds.chances().map(|(total, chance)| (total, chance.value())).collect()
    };
    for (pool, same) in [
        ("highest(pool(2d6, 3d6), 2)", "5d6kh2"),
        ("count(pool(d4x>=4, d4, 2d4x>=4) == 4)", "3d4x>=4cs=4 + d4cs=4"),
        ("highest(pool(d4, d6, 2d4))", "max(3d4kh1, d6)"),
    ] {
        assert_eq!(chances(pool), chances(same), "{pool}");
    }
}

#[test]
fn a_part_that_no_name_affects_is_solved_once() {
    let text = "r = d100; if r > 50 then r + (sum(10d10!!kh3) > 30) else r";
    assert!(within(2 * least_steps("10d10!!kh3"), text).is_ok());
}

fn least_steps(text: &str) -> u64 {
    (10..40).map(|power| 1 << power).find(|&steps| within(steps, text).is_ok()).unwrap()
}

fn fits_in(bytes: u64, text: &str) -> bool {
    expression(text).odds_with(Workers::default().within(&Budget::new(u64::MAX, bytes))).is_ok()
}

#[test]
fn memory_that_is_no_longer_needed_is_given_back() {
    for text in ["highest(sets(20d10))", "a = d200; b = d200; (a + b > 2 * a) + (a * b > 900 + b)"]
    {
        assert!(fits_in(400_000, text), "{text}");
    }
}

#[test]
fn totals_that_wait_for_others_must_fit_in_memory_together() {
    let nested = |depth| format!("{}d9000{}", "max(d9000, ".repeat(depth), ")".repeat(depth));
    assert!(fits_in(6_000_000, &nested(2)) && !fits_in(6_000_000, &nested(15)));
}

#[test]
fn a_hopeless_roll_is_refused_long_before_the_limit() {
    for text in [
        "a = d300; b = d300; c = d30000; a*b + c > a + b*c",
        "p = 60d100; count(p == highest(p))",
        "p = 200d20; straight(p) + highest(sets(p)) + p",
    ] {
        assert_eq!(within(1_500_000_000, text).err(), Some(Error::TooMuchWork), "{text}");
    }
}
