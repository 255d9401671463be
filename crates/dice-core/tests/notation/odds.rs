use dice_core::{Budget, Error, Expression, Fraction, Workers};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::model::model;
use crate::{expression, mean_of};

/// The figures are icepool's: the range, the mean and the deviation, and the chance of a total or more.
#[test]
fn match_another_tool() {
    #[rustfmt::skip]
    let cases = [
        ("1d20+5", [6, 25], [15.5, 5.7662812973], 15, "11/20"),
        ("3d6", [3, 18], [10.5, 2.9580398915], 15, "5/54"),
        ("2d20kh1", [1, 20], [13.825, 4.7110906381], 15, "51/100"),
        ("2d20kl", [1, 20], [7.175, 4.7110906381], 15, "9/100"),
        ("d20 + d4 - 1", [1, 23], [12.0, 5.8736700622], 15, "3/8"),
        ("4d6dl1", [3, 18], [12.2445987654, 2.8468444453], 15, "25/108"),
        ("2d6ro<=2", [2, 12], [8.3333333333, 2.0138409956], 10, "8/27"),
        ("3d6rr1", [6, 18], [12.0, 2.4494897428], 12, "72/125"),
        ("8d6/2", [4, 24], [13.75, 2.4281337141], 15, "638543/1679616"),
        ("(d4-3)/2", [-1, 0], [-0.5, 0.5], 0, "1/2"),
        ("d6!", [1, 126], [4.2, 3.2619012861], 10, "1/12"),
        ("max(d8!, d6!)", [1, 168], [6.4786477603, 3.9576644934], 8, "71/288"),
        ("5d10!!kh3", [3, 630], [24.512605027, 8.1634614869], 25, "416697/1000000"),
        ("4dF", [-4, 4], [0.0, 1.6329931619], 2, "5/27"),
        ("d%", [1, 100], [50.5, 28.8660700477], 96, "1/20"),
        ("8d6cs>=5", [0, 8], [2.6666666667, 1.3333333333], 3, "1163/2187"),
        ("3d(loaded:6)", [3, 18], [13.0, 2.5819888975], 15, "401/1323"),
        ("25d6", [25, 150], [87.5, 8.5391256383], 90, "11597449360881889363/28430288029929701376"),
        ("20d20kh10", [10, 200], [152.5357142857, 14.4298623303], 170, "12000692261405140363957751/104857600000000000000000000"),
    ];
    for (text, range, [mean, deviation], target, at_least) in cases {
        let odds = expression(text).odds().unwrap();
        let totals: Vec<i32> = odds.chances().map(|(total, _)| total).collect();
        assert_eq!([totals[0], totals[totals.len() - 1]], range, "{text}");
        let variance = odds.variance_with(Workers::default()).unwrap();
        assert!((mean_of(&odds).value() - mean).abs() < 1e-9, "{text}");
        assert!((variance.value().sqrt() - deviation).abs() < 1e-9, "{text}");
        assert_eq!(odds.at_least(target).fraction().unwrap().to_string(), at_least, "{text}");
    }
    assert!(
        (expression("100d6").odds().unwrap().at_least(400).value() - 0.001823024308088837).abs()
            < 1e-17
    );
}

#[test]
fn large_rolls_are_exact_to_their_tails() {
    let odds = expression("1000d6").odds().unwrap();
    assert_eq!(
        (mean_of(&odds).to_string(), odds.variance_with(Workers::default()).unwrap().to_string()),
        ("3500".into(), "8750/3".into())
    );
    assert!((odds.at_least(6000).log10().unwrap() + 1000.0 * 6_f64.log10()).abs() < 1e-9);
    // Long weights, of which some still come to short fractions.
    let exploded = expression("30d6!").odds().unwrap();
    assert_eq!(
        exploded.chances().next().unwrap().1.fraction(),
        Fraction::new(1, 6_u128.pow(30)).as_ref()
    );
    assert_eq!(
        expression("999d2").odds().unwrap().at_least(1499).fraction().unwrap().to_string(),
        "1/2"
    );
    assert_eq!(mean_of(&expression("2d100000 - d50000").odds().unwrap()).to_string(), "150001/2");
}

#[test]
fn time_and_memory_each_have_their_own_limit() {
    for (text, is_refused) in
        [("300d20kh200", true), ("60d20kh40", false), ("d1000000*4+d4", true), ("d500*d100", false)]
    {
        assert_eq!(expression(text).odds().is_err(), is_refused, "{text}");
    }
}

#[test]
fn a_large_pool_less_its_lowest_has_the_mean_of_the_sum_less_that_of_the_lowest() {
    let mean = |text: &str| mean_of(&expression(text).odds().unwrap());
    assert_eq!(mean("300d6dl1"), mean("300d6 - 300d6kl1"));
    assert_eq!(mean("100d8dh3"), mean("100d8 - 100d8kh3"));
}

#[test]
fn too_much_work_is_refused() {
    for text in
        ["1000d1000", "10000d6dl1", "d1000000*d1000", "d1000000!", "2d(faces:0,1,1000000000)kh"]
    {
        assert_eq!(expression(text).odds().unwrap_err(), Error::TooMuchWork, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn equal_listing_every_throw(model in model()) {
        let parsed = expression(&model.text);
        let odds = parsed.odds().unwrap();
        prop_assert!(odds.chances().map(|(total, _)| total).eq(model.chances.keys().copied()), "{}", model.text);
        for (total, chance) in odds.chances() {
            prop_assert!((chance.value() / model.chances[&total] - 1.0).abs() < 1e-11 && parsed.range().contains(&total));
            let Some(fraction) = chance.fraction() else { continue };
            let reduced = Fraction::new(fraction.numerator().clone(), fraction.denominator().clone());
            prop_assert_eq!(fraction.to_string(), reduced.unwrap().to_string());
        }
    }
}

#[test]
fn every_part_of_an_answer_draws_on_a_shared_budget() {
    let odds = expression("300d6").odds().unwrap();
    type Part<'a> = &'a dyn Fn(Workers) -> Result<(), Error>;
    let parts: [Part; 7] = [
        &|workers| Expression::parse_with("d6/(2*20d6-141)", workers).map(drop),
        &|workers| Expression::parse_with("2d100000", workers).map(drop),
        &|workers| expression("300d6").odds_with(workers).map(drop),
        &|workers| odds.chances_with(workers).map(drop),
        &|workers| odds.mean_with(workers).map(drop),
        &|workers| odds.variance_with(workers).map(drop),
        &|workers| odds.against(&odds, workers).map(drop),
    ];
    for (number, part) in parts.iter().enumerate() {
        let budget = Budget::new(20_000_000, u64::MAX);
        let mut answers = (0..10_000).map(|_| part(Workers::default().within(&budget)));
        assert_eq!(answers.next(), Some(Ok(())), "part {number}");
        assert_eq!(answers.find_map(Result::err), Some(Error::BudgetSpent), "part {number}");
    }
    for part in &parts[2..4] {
        let no_room = Budget::new(u64::MAX, 100_000);
        assert_eq!(part(Workers::default().within(&no_room)), Err(Error::BudgetSpent));
    }
}
