//! Names, labels and titles, as a program sees them.

use dice_core::{Error, Expression, ExpressionRolls, Seed, Workers};

use crate::{expression, mean_of};

#[test]
fn a_name_is_one_roll_and_dice_written_twice_are_two() {
    for (text, totals) in [
        ("r = d6; r - r", 1),
        ("d6 - d6", 11),
        ("r = d6; repeat(3, r)", 6),
        ("repeat(3, r = d6; r)", 16),
    ] {
        assert_eq!(expression(text).odds().unwrap().chances().len(), totals, "{text}");
    }
}

#[test]
fn only_the_branch_that_is_taken_can_be_at_fault() {
    for (text, mean) in [
        ("r = d4 - 1; if r > 0 then 6 / r else 0", "11/4"),
        ("r = d4 - 1; r > 0 and 6 / r > 2", "1/2"),
        ("r = d4; if r > 2 then (r - 2)d2 else 0", "9/8"),
        ("r = d4; if r > 1 then (r - 2)d2 else 0", "9/8"),
        ("n = 0; if n > 0 then (n - 1)d6 + 1 / n else d2", "3/2"),
    ] {
        assert_eq!(mean_of(&expression(text).odds().unwrap()).to_string(), mean, "{text}");
    }
    for text in ["r = d4 - 1; if r < 2 then 6 / r else 0", "n = 1 / 0; n + d6", "highest(3d6, dF)"]
    {
        assert!(text.parse::<Expression>().is_err(), "{text}");
    }
}

#[test]
fn plain_names_can_be_set_wherever_they_are_used() {
    let roll = expression(
        "N = 3; sides = +6; t = (-1); m = n + 1; (m)d(sides)x>=sides kh(n) cs>=t named 'x'",
    );
    assert!(roll.settings().eq([("n", 3), ("sides", 6), ("t", -1)]));
    let set = roll
        .with_settings(&[("n", 10), ("SIDES", 8), ("t", 5), ("other", 1)], Workers::default())
        .unwrap();
    assert_eq!(
        format!("{set:#}"),
        r#"N = 10; sides = 8; t = 5; m = n + 1; (m)d(sides)x>=sides kh(n) cs>=t named "x""#
    );
    let first_rolls = |roll: &Expression| {
        let mut totals = [0; 300];
        ExpressionRolls::new([roll], Seed::new(1)).unwrap().fill([&mut totals]);
        totals
    };
    assert_eq!(first_rolls(&set), first_rolls(&expression("11d8x>=8kh10cs>=5")));
    assert!(roll.with_settings(&[("sides", 0)], Workers::default()).is_err());
}

#[test]
fn labels_are_in_the_order_written_however_they_are_quoted() {
    let roll = expression(
        "w = “weak  hit”; if d4 > 3 then 'it”s' else if d2 > 2 then \"never\" else if d2 > 1 then w else \"weak hit\"",
    );
    assert_eq!(roll.labels(), ["weak hit", "it”s", "never"]);
    let odds = roll.odds().unwrap();
    assert_eq!([0, 1, 2].map(|label| odds.exactly(label).value()), [0.75, 0.25, 0.0]);
    assert_eq!(odds.mean_with(Workers::default()), Err(Error::Labelled));
    assert_eq!(
        (odds.median(), roll.check_is_numeric()),
        (Err(Error::Labelled), Err(Error::Labelled))
    );
    assert_eq!(odds.against(&odds, Workers::default()), Err(Error::Labelled));
}

#[test]
fn the_median_is_the_least_total_that_half_do_not_exceed() {
    for (text, median) in [("d6", 3), ("d5", 3), ("2d20kh1", 15), ("d6!", 3), ("(7)", 7)] {
        assert_eq!(expression(text).odds().unwrap().median(), Ok(median), "{text}");
    }
}

#[test]
fn a_shown_roll_has_its_names_and_only_the_dice_that_it_used() {
    let roll = expression(
        "p = 3d6; best = highest(p); if best > 6 then d100 else repeat(2, 2d1kh1) + best",
    );
    let [shown] = ExpressionRolls::new([&roll], Seed::new(6)).unwrap().roll_and_show();
    let pool: Vec<i32> = shown.dice[..3].iter().map(|die| die.value).collect();
    let best = *pool.iter().max().unwrap();
    let names: Vec<_> =
        shown.names.iter().map(|name| (&*name.name, name.numbers.clone())).collect();
    assert_eq!((names, shown.total), (vec![("p", pool), ("best", vec![best])], 2 + best));
    let later = shown.dice[3..].iter().map(|die| (die.term, die.repetition, die.dropped));
    assert!(later.eq([(2, 0, true), (2, 0, false), (2, 1, true), (2, 1, false)]));
}
