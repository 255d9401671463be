//! Outputs of right and wrong programs. The programs here share nothing with the grader but `rand()`.

use std::collections::BTreeSet;

use dice_core::{AnyDie, Generator, Rolls, Seed};
use dice_grader::{
    Grade, Known, MAX_BYTES, Marks, Part, covering_seeds, die_test, explain_alike,
    explain_together, grade,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LIBRARIES: [Generator; 3] = [Generator::Msvc, Generator::Macos, Generator::Glibc];

/// The assignment's own samples.
const SAMPLES: [&str; 3] = [
    "Seed value? 6 Roll: 6 + 2 = 8 The point is 8 Roll: 5 + 4 = 9 Roll: 5 + 5 = 10 Roll: 3 + 3 = 6 Roll: 5 + 4 = 9 Roll: 1 + 2 = 3 Roll: 5 + 4 = 9 Roll: 2 + 5 = 7 Seven'd out! You lose!",
    "Seed value? 4 Roll: 6 + 2 = 8 The point is 8 Roll: 3 + 3 = 6 Roll: 1 + 1 = 2 Roll: 1 + 2 = 3 Roll: 6 + 1 = 7 Seven'd out! You lose!",
    "Seed value? 12 Roll: 3 + 5 = 8 The point is 8 Roll: 2 + 4 = 6 Roll: 6 + 4 = 10 Roll: 2 + 1 = 3 Roll: 5 + 4 = 9 Roll: 2 + 3 = 5 Roll: 5 + 5 = 10 Roll: 6 + 2 = 8 The point was made. Winner!",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    /// This first roll is taken for a point.
    BecomesPoint(i32),
    /// This total ends the game while a point is on.
    EndsEarly(i32),
    /// This point is never made.
    Misses(i32),
    SevenWins,
    /// The roll after the point is not tested for this ending.
    SkipsSecond(&'static str),
    /// A seven is missed on the points above it, or below.
    MissesSeven {
        above: bool,
    },
    FromZero,
    Unseen(usize),
    Swapped,
    /// `srand` is given this, whatever is typed.
    Constant(i128),
}

fn program(bug: Bug, generator: Generator, seed: i128) -> String {
    let d6: AnyDie = "6".parse().unwrap();
    let given = Seed::with_generator(
        generator,
        if let Bug::Constant(constant) = bug { constant } else { seed },
    );
    let mut die = Rolls::new([&d6], given.unwrap()).unwrap();
    for _ in 0..if let Bug::Unseen(draws) = bug { draws } else { 2 } {
        die.roll();
    }
    let (mut output, mut point) = (format!("Seed value? {seed}\n"), 0);
    loop {
        let [a, b] = [die.roll(), die.roll()].map(|[face]| face - i32::from(bug == Bug::FromZero));
        let ((a, b), sum) = (if bug == Bug::Swapped { (b, a) } else { (a, b) }, a + b);
        output += &format!("Roll: {a} + {b} = {sum}\n");
        let as_first = (point == 0 && bug != Bug::BecomesPoint(sum)) || bug == Bug::EndsEarly(sum);
        let ending = match sum {
            7 | 11 if as_first => "Seven! Winner!",
            2 | 3 | 12 if as_first => "Craps! You lose!",
            _ if point == 0 => {
                point = sum;
                output += &format!("The point is {point}\n");
                continue;
            }
            7 if bug == Bug::SevenWins => "Seven! Winner!",
            7 if bug == (Bug::MissesSeven { above: point > 7 }) => continue,
            7 => "Seven'd out! You lose!",
            _ if sum == point && bug != Bug::Misses(sum) => "The point was made. Winner!",
            _ => continue,
        };
        if matches!(bug, Bug::SkipsSecond(words) if ending.contains(words))
            && output.matches("Roll").count() == 2
        {
            continue;
        }
        return output + ending + "\n";
    }
}

fn graded(output: &str) -> Grade {
    grade(output.as_bytes(), Known::default())
}

fn under(generator: Generator) -> Known {
    Known { generator: Some(generator), ..Known::default() }
}

fn listed(grade: &Grade) -> String {
    let each =
        grade.mistakes.iter().map(|mistake| format!("{}: {}", mistake.line, mistake.problem));
    each.collect::<Vec<_>>().join("\n")
}

/// Every mistake, a line each.
fn mistake(output: &str, known: Known) -> String {
    listed(&grade(output.as_bytes(), known))
}

/// Of the rules, the rolls and the wording.
fn marks(in_words: &str) -> Marks {
    let mut each = in_words.split(' ').map(|word| (word != "-").then_some(word == "right"));
    let mut next = || each.next().unwrap();
    Marks { rules: next(), rolls: next(), words: next() }
}

#[test]
fn the_samples_pass_and_show_their_library() {
    for ((sample, generator), seed) in SAMPLES.into_iter().zip(LIBRARIES).zip([6, 4, 12]) {
        let grade = graded(sample);
        assert_eq!((grade.seed, grade.generator), (Some(seed), Some(generator)));
        assert_eq!((grade.mistakes, grade.marks), (vec![], marks("right right right")));
        assert_eq!(
            program(Bug::None, generator, seed).split_whitespace().collect::<Vec<_>>().join(" "),
            sample
        );
    }
}

#[test]
fn the_listed_seeds_pass_a_right_program_and_catch_each_wrong_one() {
    let bugs = ([2, 3, 7, 11, 12].map(Bug::BecomesPoint).into_iter())
        .chain([2, 3, 11, 12].map(Bug::EndsEarly))
        .chain([4, 5, 6, 8, 9, 10].map(Bug::Misses))
        .chain([0, 1, 3, 4].map(Bug::Unseen))
        .chain(["made", "out"].map(Bug::SkipsSecond))
        .chain([true, false].map(|above| Bug::MissesSeven { above }))
        .chain([Bug::SevenWins, Bug::Swapped, Bug::Constant(1)]);
    for generator in LIBRARIES {
        let seeds = covering_seeds(generator);
        let passes = |bug| {
            let known = under(generator);
            let outputs = seeds.iter().map(|(seed, _)| program(bug, generator, seed.number()));
            outputs
                .map(|output| grade(output.as_bytes(), known))
                .all(|grade| grade.mistakes.is_empty())
        };
        assert!(passes(Bug::None));
        bugs.clone().for_each(|bug| assert!(!passes(bug), "{bug:?} under {generator}"));
    }
}

#[test]
fn the_listed_seeds_are_few_and_reach_all_26_branches() {
    for &generator in Generator::ALL {
        let seeds = covering_seeds(generator);
        let branches: BTreeSet<_> = seeds.iter().flat_map(|(_, branches)| branches).collect();
        // The least is 13: eleven first rolls, and two points again for the seven-outs.
        assert_eq!(branches.len(), 26, "{generator}");
        assert!(seeds.len() <= 14, "{generator}: {}", seeds.len());
    }
}

#[test]
fn a_slip_is_named_with_its_library() {
    for generator in LIBRARIES {
        for (bug, words) in [
            (Bug::Unseen(0), "not rolled when made, or are made before srand"),
            (Bug::Unseen(4), "an extra roll of both"),
            (Bug::Swapped, "the two dice are in the other order"),
            (Bug::Constant(1), "constant seed 1, as when srand is never called"),
        ] {
            let outputs = (2..60).map(|seed| program(bug, generator, seed));
            // Many slips could explain a short game.
            for output in outputs.filter(|output| output.matches("Roll").count() > 3) {
                let said = mistake(&output, Known::default());
                assert!(said.contains(words) && said.contains(generator.name()), "{output}{said}");
            }
        }
    }
}

#[test]
fn each_mistake_has_its_line_and_what_was_expected() {
    const POINT: &str = "Roll: 2 + 2 = 4\n\nThe point is 4\n";
    let roll = "\"Roll: A + B = SUM\"";
    let goes_on = format!("{roll} (the game goes on until 4 or 7)");
    for (output, expected) in [
        (" \n".into(), "1: the output is empty".into()),
        ("Roll\0".into(), "1: the output is not text".into()),
        ("Seed value? ".into(), format!("1: expected {roll} next, but the output stops here")),
        ("Seed: Roll: 3 + 4 = 7".into(), "1: expected \"Seed value?\", found \"Seed:\"".into()),
        (
            "Seed value?\nSeed value?".into(),
            "2: expected no such line, found \"Seed value?\"".into(),
        ),
        ("5\nSeed value? 6".into(), "2: expected the seed 5, found 6".into()),
        (
            "Roll: 0 + 4 = 4".into(),
            "1: expected faces from 1 to 6, found \"Roll: 0 + 4 = 4\"".into(),
        ),
        (
            "Roll: 5 + 5 = 1 0".into(),
            "1: expected \"Roll: 5 + 5 = 10\", found \"Roll: 5 + 5 = 1\"".into(),
        ),
        (
            "Roll: 5 + 6 = 11\rEleven! Winner!".into(),
            "2: expected \"Seven! Winner!\", found \"Eleven! Winner!\"".into(),
        ),
        (
            "Roll: 1 + 1 = 2\r\nCraps! You Lose!".into(),
            "2: expected \"Craps! You lose!\", found \"Craps! You Lose!\"".into(),
        ),
        (
            "Roll: 2 + 2 = 4\nThe point is 5".into(),
            "2: expected \"The point is 4\", found \"The point is 5\"".into(),
        ),
        (
            "Roll: 2 + 2 = 4\nThe point is 4.".into(),
            "2: expected \"The point is 4\", found \"The point is 4.\"".into(),
        ),
        (POINT.into(), format!("3: expected {goes_on} next, but the output stops here")),
        (
            format!("{POINT}Roll: 1 + 1 = 2\nCraps! You lose!"),
            format!("5: expected {goes_on}, found \"Craps! You lose!\""),
        ),
        (
            format!("{POINT}Roll: 1 + 6 = 7\nRoll: 1 + 3 = 4"),
            "5: expected \"Seven'd out! You lose!\", found \"Roll: 1 + 3 = 4\"".into(),
        ),
        (
            "Roll: 3 + 4 = 7\nSeven! Winner!\nBye".into(),
            "3: expected no such line, found \"Bye\"".into(),
        ),
    ] {
        let (output, expected): (String, String) = (output, expected);
        assert_eq!(mistake(&output, Known::default()).lines().next(), Some(&*expected));
    }
}

#[test]
fn what_the_teacher_says_is_held_to() {
    let known = |seed, generator| Known { seed, generator, ..Known::default() };
    assert_eq!(mistake(SAMPLES[0], known(Some(7), None)), "1: expected the seed 7, found 6");
    assert!(
        mistake(SAMPLES[0], known(None, Some(Generator::Glibc)))
            .ends_with("the rolls fit `rng = msvc`")
    );
    assert!(mistake("Seed value? 4294967296", Known::default()).contains("seed"));
    assert!(
        mistake(&program(Bug::FromZero, Generator::Msvc, 6), Known::default())
            .contains("1 is not added to rand() % 6")
    );
    let changed = program(Bug::None, Generator::Msvc, 6).replace("3 + 3", "2 + 4");
    assert_eq!(
        mistake(&changed, Known::default()),
        "6: expected 3 + 3 = 6 (msvc), found 2 + 4; no usual slip gives these rolls"
    );
}

#[test]
fn endless_output_fails_at_its_first_mistake_or_at_the_limit() {
    let endless =
        |start: &str, more: &str| start.to_owned() + &more.repeat(MAX_BYTES / more.len() + 1);
    let start = "Roll: 2 + 2 = 4\nThe point is 4\n";
    for output in
        [endless(start, "Roll: 3 + 3 = 6\n"), endless(SAMPLES[0], "\n"), endless("", "R ")]
    {
        assert!(mistake(&output, Known::default()).contains("limit of 1 MiB"));
    }
    assert!(mistake(&endless(start, "Roll: 3 + 4 = 7\n"), Known::default()).starts_with("4: "));
}

#[test]
fn part_one_is_the_assignments() {
    for (generator, faces) in LIBRARIES.into_iter().zip(["12461384", "66531412", "26113514"]) {
        let lines = die_test(generator).unwrap();
        assert_eq!(lines.iter().filter_map(|line| line.chars().last()).collect::<String>(), faces);
    }
}

#[test]
fn part_one_is_recognised_and_checked() {
    for generator in LIBRARIES {
        for between in ["\n", "\r\n\r\n", " "] {
            let output = die_test(generator).unwrap().join(between);
            let grade = grade(output.as_bytes(), Known { seed: Some(12), ..Known::default() });
            assert_eq!((grade.part, grade.generator), (Some(Part::DieTest), Some(generator)));
            assert_eq!((grade.mistakes, grade.marks), (vec![], marks("right right right")));
        }
    }
    let right = die_test(Generator::Glibc).unwrap().join("\n");
    let with_faces = |faces: &str| {
        let lines = right.lines().zip(faces.chars());
        lines.map(|(line, face)| format!("{}{face}\n", &line[..line.len() - 1])).collect::<String>()
    };
    for (output, expected, part) in [
        (right.replace("die3 has 6", "die3 has 4"), "wrong right right", "8: expected 6 sides"),
        (right.replace("die2 has 8", "Die2 hass 6"), "wrong right wrong", "7: expected 8 sides"),
        (format!("12\n{right}"), "right right right", ""),
        (right.replace("Roll 2: You rolled a 1", ""), "- - wrong", "4: expected \"Roll 2: You"),
        (right.clone() + "\nDone", "right right wrong", "9: expected no such line"),
        (right[..right.find("die3").unwrap()].into(), "wrong - -", "the output stops here"),
        (with_faces("26113515"), "right wrong right", "8: expected the face 4 (glibc), found 5"),
        (with_faces("15002403"), "wrong wrong right", "1 is not added"),
        (with_faces("12611311"), "right wrong right", "constructor does not roll"),
        (with_faces("22222242"), "right wrong right", "roll calls srand"),
        (with_faces("12461384"), "right wrong right", "the rolls fit `rng = msvc`"),
    ] {
        let grade = grade(output.as_bytes(), under(Generator::Glibc));
        assert!(
            grade.marks == marks(expected) && listed(&grade).contains(part),
            "{output}{grade:?}"
        );
    }
}

#[test]
fn other_words_hide_no_wrong_rule_and_make_none() {
    let rewordings: [&[(&str, &str)]; 7] = [
        &[("Winner", "Winer"), ("lose", "loose"), ("point is", "piont is")],
        &[("Seed value?", "Please enter a seed:"), ("Roll:", "roll -"), ("!", ".")],
        &[("Roll:", "You rolled"), (" +", " and"), (" =", ", for a total of")],
        &[("Roll:", "Die 1:"), (" +", " Die 2:"), (" =", " Sum:")],
        &[
            ("The point was made. Winner!", "You win"),
            ("Seven'd out! You lose!", "Sorry, you lost"),
        ],
        &[("Seed", "CSCI 240: roll 7 or 11 to win!\nSeed"), ("The point is", "Point:")],
        &[("\nRoll", "\nRoll again to win\nRoll"), ("!\n", "!\nThanks for playing\n")],
    ];
    let bugs = [Bug::None, Bug::BecomesPoint(12), Bug::EndsEarly(3), Bug::SevenWins, Bug::Swapped];
    for (seed, _) in covering_seeds(Generator::Glibc) {
        for (bug, changes) in bugs.into_iter().flat_map(|bug| rewordings.map(|each| (bug, each))) {
            let output = program(bug, Generator::Glibc, seed.number());
            let reworded =
                changes.iter().fold(output.clone(), |text, (old, new)| text.replace(old, new));
            let [before, after] =
                [&output, &reworded].map(|text| grade(text.as_bytes(), under(Generator::Glibc)));
            let expected = Marks { words: Some(reworded == output), ..before.marks };
            assert_eq!(after.marks, expected, "{reworded}{}", listed(&after));
        }
    }
}

#[test]
fn a_line_that_cannot_be_read_leaves_the_rules_unchecked() {
    for output in [
        "Roll: 3 + 4 = 7\nHooray",
        "Roll: 2 + 2 = 4\nThe point is 4\nYou got 7\nSeven'd out! You lose!",
    ] {
        assert_eq!(graded(output).marks, marks("- - wrong"), "{output}");
    }
    assert!(!graded(&"12\n".repeat(2_000)).mistakes.is_empty());
}

#[test]
fn a_constant_seed_is_found_from_one_game_or_from_several() {
    let made_up =
        "3\nSeed value? Roll: 5 + 3 = 8\nThe point is 8\nRoll: 3 + 4 = 7\nSeven'd out! You lose!";
    assert!(
        mistake(made_up, under(Generator::Glibc)).contains("constant seed 25, so srand was not")
    );
    for generator in LIBRARIES {
        for constant in [7, 25, 42, 99, 240, 2025, 12_345, 31_415, 1_798_000_000] {
            let game = |seed| graded(&program(Bug::Constant(constant), generator, seed));
            let mut grades = [1_001, 1_002, 1_003, 1_004].map(game);
            let rolls = program(Bug::None, generator, constant).matches("Roll").count();
            let named = format!("those of the constant seed {constant}");
            let is_in_reach = rolls > 4 && constant < 100_000;
            assert!(!is_in_reach || listed(&grades[0]).contains(&named), "{}", listed(&grades[0]));
            explain_alike(&mut grades);
            let said: String = grades.iter().map(listed).collect();
            assert!(said.contains("different seeds give the same game"), "{constant}: {said}");
        }
    }
}

#[test]
fn short_games_take_the_slip_that_fits_them_all() {
    let games = (1..40).map(|seed| graded(&program(Bug::Unseen(3), Generator::Macos, seed)));
    let mut grades: Vec<Grade> = games.collect();
    let is_named = |grade: &Grade| {
        grade.mistakes.is_empty()
            || listed(grade).ends_with("fit this slip: an extra roll of one die before the first")
    };
    assert!(!grades.iter().all(is_named));
    explain_together(&mut grades);
    assert!(grades.iter().all(is_named));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn spacing_and_the_echo_make_no_difference(
        seed in any::<i32>(),
        library in 0..3_usize,
        spaces in prop::collection::vec("[ \t\r\n\u{a0}]{0,3}", 7),
        is_echoed in any::<bool>(),
    ) {
        let output = program(Bug::None, LIBRARIES[library], seed.into());
        let words = output.split_whitespace().enumerate().filter(|&(place, _)| is_echoed || place != 2);
        let respaced: String = words.map(|(place, word)| word.to_owned() + &spaces[place % 7]).collect();
        let grade = grade(respaced.as_bytes(), Known { seed: Some(seed.into()), ..Known::default() });
        prop_assert!(grade.mistakes.is_empty() && grade.generator.is_some(), "{respaced}: {grade:?}");
    }

    #[test]
    fn whatever_passes_was_checked(
        output in "((Seed value\\?|seed:|Roll: [0-7] \\+ [1-6] = [2-9]|rolled|The point is [4-8]|Seven! Winner!|you lose|[0-9]{1,45}|[+=:é\u{2028}]|There are 6 sides and the current face is|Roll 1: You rolled a)[ \r\n]?){0,9}",
    ) {
        let Grade { mistakes, marks, .. } = graded(&output);
        prop_assert!(!mistakes.is_empty() || [marks.rules, marks.words] == [Some(true); 2]);
    }

    #[test]
    fn any_other_change_fails(seed in 0..1000_i128, place in any::<prop::sample::Index>(), letter in "[!-~é]?") {
        let output = program(Bug::None, Generator::Glibc, seed);
        let start = output.find("Roll").unwrap();
        let place = start + place.index(output.len() - start);
        let mut changed = output.clone();
        changed.replace_range(place..=place, &letter);
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let grade = grade(changed.as_bytes(), under(Generator::Glibc));
        prop_assert_eq!(grade.mistakes.is_empty(), squeezed(&changed) == squeezed(&output), "{}", changed);
    }
}
