//! Craps, the duel and `roll`: their text, prompts and streams.

use serde_json::json;

use crate::{assert_refused, objects, report, run, text};

#[test]
fn prints_the_assignments_three_sample_games() {
    for (generator, seed, expected) in [
        (
            "msvc",
            "6",
            "Seed value? 6 Roll: 6 + 2 = 8 The point is 8 Roll: 5 + 4 = 9 Roll: 5 + 5 = 10 Roll: 3 + 3 = 6 Roll: 5 + 4 = 9 Roll: 1 + 2 = 3 Roll: 5 + 4 = 9 Roll: 2 + 5 = 7 Seven'd out! You lose!",
        ),
        (
            "macos",
            "4",
            "Seed value? 4 Roll: 6 + 2 = 8 The point is 8 Roll: 3 + 3 = 6 Roll: 1 + 1 = 2 Roll: 1 + 2 = 3 Roll: 6 + 1 = 7 Seven'd out! You lose!",
        ),
        (
            "glibc",
            "12",
            "Seed value? 12 Roll: 3 + 5 = 8 The point is 8 Roll: 2 + 4 = 6 Roll: 6 + 4 = 10 Roll: 2 + 1 = 3 Roll: 5 + 4 = 9 Roll: 2 + 3 = 5 Roll: 5 + 5 = 10 Roll: 6 + 2 = 8 The point was made. Winner!",
        ),
    ] {
        let asked = text(&format!("craps --rng {generator}"), seed);
        assert_eq!(asked.lines().collect::<Vec<_>>().join(" "), expected);
        assert_eq!(
            text(&format!("craps --rng {generator} --seed {seed}"), ""),
            asked.split_once('\n').unwrap().1
        );
    }
    assert_eq!(
        text("craps --seed 0 --die1 faces:5 --die2 faces:6", ""),
        "Roll: 5 + 6 = 11\nSeven! Winner!\n"
    );
    assert_eq!(text("craps --seed 0 --die1 1 --die2 1", ""), "Roll: 1 + 1 = 2\nCraps! You lose!\n");
}

#[test]
fn a_bad_seed_is_asked_for_again_and_none_draws_one_that_is_shown() {
    let ran = run("craps --format json", "six\n-1\r\n6\r\n");
    assert_eq!(
        (ran.err.matches("Seed value? ").count(), &objects(&ran.out)[0]["seed"]),
        (3, &json!("6"))
    );
    for input in ["", "\n"] {
        let played = text("craps", input);
        let (seed, game) = played
            .strip_prefix("Seed value? \nUsing the fresh seed ")
            .unwrap()
            .split_once('\n')
            .unwrap();
        assert_eq!(text(&format!("craps --seed {seed}"), ""), game);
    }
}

#[test]
fn the_duel_menu_asks_for_what_is_missing() {
    let expected = report("duel --p1 6 --p2 8 --loaded p2 --rounds 1000 --seed 1", "");
    for (flags, answers) in [
        ("", "6\nn\n8\ny\n1000\n"),
        ("", "0\nd6\nperhaps\nNo\nloaded:8\n\n1,000\n"),
        ("--loaded p2", "6\n1\n8\n1e3"),
        ("--p1 6 --rounds 1000", "8\nYES\n"),
        ("--p1 6 --p2 loaded:8", "1_000\n"),
    ] {
        assert_eq!(report(&format!("duel --seed 1 {flags}"), answers), expected, "{flags}");
    }
    assert_refused("duel", "6\nn\n", &["input ended", "--p2"]);
}

#[test]
fn a_short_duel_gets_an_exact_p_value() {
    let played = report("duel --p1 faces:0,2 --p2 faces:1 --rounds 10 --seed 3", "");
    assert_eq!(played["wins"], json!({ "p1": 2, "p2": 8 }));
    assert!((played["p_value"].as_f64().unwrap() - 112.0 / 1024.0).abs() < 1e-12);
}

#[test]
fn a_drawn_match_has_no_winner() {
    assert_eq!(report("duel --p1 1 --p2 1 --rounds 5", "")["winner"], "tie");
    assert!(text("duel --p1 1 --p2 1 --rounds 5", "").ends_with("the match is a draw\n"));
}

#[test]
fn the_duel_stream_is_the_librarys_events_to_the_byte() {
    let (p1, p2) = ("faces:-3,4".parse::<dice_core::AnyDie>().unwrap(), dice_core::Die::default());
    let game =
        duel_engine::Game::new(&p1, &p2, 99, dice_core::Seed::new(9_007_199_254_740_993)).unwrap();
    let expected: String =
        game.events().map(|event| serde_json::to_string(&event).unwrap() + "\n").collect();
    assert_eq!(
        text("duel --p1 faces:-3,4 --p2 6 --rounds 99 --seed 9007199254740993 --format jsonl", ""),
        expected
    );
}

#[test]
fn threads_never_change_a_report() {
    for words in [
        "craps --games 6e5",
        "duel --p1 6 --p2 300 --rounds 5e5",
        "roll 50 --count 5e5",
        "table paroli --sessions 2000",
    ] {
        let with = |threads| report(&format!("{words} --seed 0 --threads {threads}"), "");
        assert_eq!(with(1), with(3), "{words}");
    }
}

#[test]
fn roll_lists_what_it_counts() {
    let listed = text("roll faces:9,-1,-1 --count 500 --seed 3", "");
    let counted = report("roll faces:9,-1,-1 --count 500 --seed 3", "");
    assert_eq!(counted["faces"], json!([-1, 9]));
    assert_eq!(
        counted["counts"],
        json!(["-1", "9"].map(|face| listed.lines().filter(|&line| line == face).count()))
    );
}

#[test]
fn a_report_says_when_a_run_is_beyond_chance() {
    // The 32,768 values of msvc do not share out among 20,000 faces.
    assert!(
        text("roll 20000 --count 1e6 --seed 1 --rng msvc --summary", "")
            .contains("more than chance")
    );
    assert!(text("roll 20000 --count 1e6 --seed 1 --summary", "").contains("is within chance"));
}

#[test]
fn alone_in_a_pipe_it_prints_help_and_every_help_ends_with_an_example() {
    assert!(text("", "").contains("Usage:"));
    for command in [
        "",
        "craps",
        "duel",
        "roll",
        "odds",
        "odds duel",
        "odds craps",
        "table",
        "audit",
        "completions",
    ] {
        let help = text(&format!("{command} --help"), "");
        assert!(
            help.trim_end().lines().last().unwrap().contains(&format!("dice-cli {command}")),
            "{help}"
        );
    }
    assert!(text("completions bash", "").contains("--stop-loss"));
}

#[test]
fn each_help_starts_as_the_list_of_commands_describes_it() {
    for parent in ["", "odds"] {
        let list = text(&format!("{parent} --help"), "");
        let rows = list.lines().skip_while(|&line| line != "Commands:").skip(1);
        let commands: Vec<_> = rows
            .take_while(|line| !line.is_empty())
            .filter_map(|line| line.strip_prefix("  ")?.split_once(' '))
            .filter(|(name, _)| !["", "help"].contains(name))
            .collect();
        assert!(commands.len() >= 5, "{list}");
        for (name, description) in commands {
            let help = text(&format!("{parent} {name} --help"), "");
            assert!(help.starts_with(description.trim()), "{name}: {help}");
        }
    }
}

#[test]
fn text_reports_are_plain_and_fit_80_columns() {
    for words in [
        "craps --games 1e5 --die1 weights:1e17,2e17,3e17,4e17,5e17,600000000000000001",
        "odds duel --p1 1000000 --p2 999999 --rounds 1e15",
        "odds craps --die1 weights:3246,3449,2897,2841,3635,3932 --die2 faces:1,2",
        "roll faces:-2000000000,2000000000 --summary",
        "table pass paroli martingale iron-cross --bankroll 1e9 --sessions 50",
        "table --list",
        "audit --counts 1e14,2e14,3e14",
    ] {
        for line in text(words, "").lines() {
            assert!(
                line.len() <= 80 && line.is_ascii() && !line.contains('\x1b'),
                "{words}: {line}"
            );
        }
    }
}

#[test]
fn a_duels_p_value_is_exact_or_called_a_bound() {
    let short = report("duel --p1 loaded:6 --p2 8 --rounds 10 --seed 260834772398710", "");
    assert_eq!(
        (format!("{:.2}", short["p_value"].as_f64().unwrap()), &short["p_is_bound"]),
        ("0.62".into(), &json!(false))
    );
    assert!(text("duel --p1 1e6 --p2 1e6 --rounds 1e4 --seed 1", "").contains("p is at most"));
}

#[test]
fn a_menu_gives_up_on_a_pipe_of_bad_answers_and_q_quits() {
    assert_refused("duel", &"x\n".repeat(1000), &["gave up after 5"]);
    assert!(text("duel", "6\nQ\n").ends_with("loaded (y/n)? Q\n"));
}

#[test]
fn generators_go_by_the_assignments_names() {
    for (alias, name) in
        [("windows", "msvc"), ("Mac", "macos"), ("linux", "glibc"), ("onlinegdb", "glibc")]
    {
        assert_eq!(report(&format!("craps --seed 6 --rng {alias}"), "")["rng"], name);
    }
}
