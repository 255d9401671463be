//! `play`, through a pipe.

use serde_json::Value;

use crate::{command, finish, objects, report, run, text};

fn typed(commands: &str) -> String {
    commands.replace("; ", "\n") + "\n"
}

fn profit(commands: &str) -> f64 {
    report("play", typed(commands))["strategies"][0]["mean_profit_cents"]["value"].as_f64().unwrap()
        / 100.0
}

#[test]
fn each_command_does_what_a_dealer_would() {
    for (commands, dollars) in [
        ("pass 10; roll 2-2; odds 30; roll 1-3", 70.0),
        ("$10 on Pass Line; 2-2; odds max; roll 4", 70.0),
        ("dont pass 30; roll 4; odds 60; dont pass 10; roll 7", 40.0),
        ("roll 4; inside 44; roll 6; roll 9", 28.0),
        ("roll 4; place 6 12; press 6; roll 6; press 6 6; roll 6; down place 6; roll 7", 63.0),
        ("place 6 12; roll 6; roll 6; on; roll 6", 28.0),
        ("roll 4; place 6 12; off; roll 6; on; roll 6; off; roll 7", 14.0),
        ("field 5; roll 3; same; roll 2; roll 3", 15.0),
        ("roll 4; come 10; roll 6; odds 6 50; same; roll 6", 70.0),
        ("roll 4; dc 20; roll 5; dc 5 10; roll 7", 10.0),
        ("pass 10; roll 4; odds 30; place 8 6; down; roll 7", -10.0),
        ("pass 10; roll 4; odds 10; odds off; down odds; odds 30; roll 4", 70.0),
        ("10 pass; dont-pass 20; roll 4; odds 4 30; dont-odds 4 max; roll 7", 40.0),
        ("roll 4; inside 22; press inside 22; 6 off; roll 6; roll 7", -32.0),
        ("hardways 8; roll 3-3; quit; roll 7", 18.0),
        ("roll 4; place 6 8 18; roll 6; roll 8", 42.0),
        ("roll 4; buy 4 and 10 for $20 each; place 6 8; roll 7", -50.0),
        ("roll 4; across 81; roll 6; roll 4", 21.0),
        ("roll 6; across 78; roll 10; roll 7", 27.0 - 78.0),
        ("roll 4; across 96; roll 4", 27.0),
        ("pass 10;roll 4;odds 30;roll 4", 70.0),
        ("pass 10;;come 10;roll 7; roll 2", -10.0),
        ("pass 10; roll 4; odds 30; roll 7; undo; undo; roll 4", 10.0),
        ("pass 10; roll 7; field 5;roll 2;roll 2; help; nonsense; undo", 10.0),
        ("pass 10; roll 2;undo;roll 7", 10.0),
    ] {
        assert_eq!(profit(commands), dollars, "{commands}");
    }
}

#[test]
fn a_word_may_be_repeated_any_number_of_times() {
    assert_eq!(profit(&("bet ".repeat(200_000) + "pass 10; roll 7")), 10.0);
}

#[test]
fn a_refusal_or_a_typo_says_why_and_costs_nothing() {
    for (commands, reason) in [
        ("pass 5000", "not enough cash; you have $1,000"),
        ("come 10", "needs a point"),
        ("plase 6 12", "the nearest is \"place 6\""),
        ("rol", "the nearest is \"roll\""),
        ("place 6", "Say how much"),
        ("inside 45", "steps of $22, such as $66"),
        ("across 1280", "not enough cash"),
        ("odds 30", "there is none"),
        ("press 6", "No such bet"),
        ("pass ten", "is no amount"),
        ("roll 3-7", "two faces from 1 to 6"),
        ("follow", "--coach"),
        ("undo", "nothing left to undo"),
        ("place 6 7 12", "no bet \"place 7\""),
    ] {
        let shown = text("play", typed(&format!("{commands}; roll 6-1; roll 1-1")));
        assert!(
            shown.replace('\n', " ").contains(reason)
                && shown.contains("after 2 rolls with $1,000"),
            "{commands}: {shown}"
        );
    }
    assert!(text("play", typed("hard 6 5; roll 6; roll 3-3")).contains("needs both faces"));
    assert_eq!(profit("pass 10; roll 4; dont-odds 30; roll 4"), 10.0);
    assert_eq!(run("play", "what\n".repeat(99)).code, 2);
}

#[test]
fn following_the_coach_gives_the_events_of_table() {
    for strategy in ["three-point-molly", "oscars-grind", "inside-press"] {
        let events = |words: &str, input: String| -> Vec<Value> {
            let all = objects(&text(&format!("{words} --seed 3 --format jsonl"), input));
            all[1..all.len() - 1].to_vec()
        };
        let by_hand = events(&format!("play --coach {strategy}"), "follow\n\n".repeat(60));
        assert_eq!(
            by_hand,
            events(&format!("table {strategy} --sessions 1 --max-rolls 60"), String::new())
        );
    }
    assert!(text("play --coach pass", "").contains("Coach pass: bet $10 on pass."));
}

#[test]
fn the_coach_says_why() {
    for (coach, commands, reason) in [
        ("pass", "", "the house has an edge of 1.41%"),
        ("pass-odds", "follow; roll 4", "the house has no edge on them"),
        ("martingale", "follow; roll 2", "The last $10 on pass lost, and its plan now steps up"),
        ("iron-cross", "", "so it waits"),
        ("iron-cross", "roll 4; follow; roll 4", "does not want place 5 and place 6 and place 8"),
    ] {
        let shown =
            text(&format!("play --coach {coach} --seed 1"), typed(commands)).replace('\n', " ");
        assert!(shown.contains(reason), "{shown}");
    }
}

#[test]
fn go_rolls_until_something_is_decided() {
    let events = objects(&text("play --seed 2 --format jsonl", typed("pass 10; roll 4; go")));
    let named = |name: &str| events.iter().filter(|event| event["event"] == name).count();
    assert!(named("roll") > 2 && named("bet_won") + named("bet_lost") == 1, "{events:?}");
    assert!(events[events.len() - 2]["ending"].is_string());
}

#[test]
fn the_history_and_the_session_so_far_leave_out_what_was_undone() {
    let commands = "field 18; roll 4; roll 4; field 36; roll 9; undo; undo; roll 5; roll 7; roll 11; history; session";
    let shown = text("play", typed(commands)).replace('\n', " ");
    assert!(shown.contains("Shooter 1: 4, 4*, 5, 7 out Shooter 2: 11"), "{shown}");
    assert!(shown.contains("up $18, and bets of $18 have been settled. The house's edge has cost you $1, and luck has brought you $19."), "{shown}");
}

#[test]
fn a_log_replays_only_the_rolls_that_stand() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.jsonl");
    let commands = typed("pass 10; roll 7; pass 10;roll 2;roll 3; undo; pass 10; roll 11");
    let streamed = finish(command("play --format jsonl --save").arg(&path), commands).out;
    let saved = std::fs::read_to_string(path).unwrap();
    assert!(
        streamed.contains(r#""event":"undo","rolls":1"#)
            && !saved.contains("undo")
            && !saved.contains("bet_lost")
    );
    for log in [saved, streamed] {
        let replayed = &report("table pass --rolls -", log)["strategies"][0];
        assert!(replayed["rolls"] == 2 && replayed["mean_profit_cents"]["value"] == 2_000.0);
    }
}

#[test]
fn a_saved_session_replays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("night.jsonl");
    finish(command("play --seed 1 --save").arg(&path), typed("pass 10; roll 6-1; ; ; roll 5"));
    let saved = std::fs::read_to_string(path).unwrap();
    assert_eq!(objects(&saved).last().unwrap()["ended"], "stopped");
    assert_eq!(report("table pass --rolls -", &saved)["strategies"][0]["rolls"], 4);
}

#[test]
fn everything_fits_eighty_columns_and_losing_all_ends_the_session() {
    let shown = text(
        "play --bankroll 1e7",
        typed(
            "help; bets; pass 100; roll 4; odds max; across 320000; come 5; roll 8; odds 8 25; off; table; bets",
        ),
    );
    assert!(shown.lines().all(|line| line.chars().count() <= 80), "{shown}");
    assert!(shown.contains("[ON] 4") && shown.contains("7 to 6") && shown.contains("1.52%"));
    assert!(
        text("play --bankroll 10", typed("pass 10; roll 2; roll 7"))
            .contains("ruined after 1 roll")
    );
}

#[test]
fn it_never_saves_over_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old");
    std::fs::write(&path, "chip = 1").unwrap();
    for words in ["play --save old", "play --house old --save ./old"] {
        let ran = finish(command(words).current_dir(&folder), "");
        assert!(ran.code == 2 && ran.err.contains("that file exists"), "{ran:?}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "chip = 1");
    }
}

#[test]
#[cfg(unix)]
fn it_saves_to_a_pipe() {
    assert!(run("play --save /dev/stderr", "").err.starts_with(r#"{"event":"start""#));
}

#[test]
fn a_line_that_is_not_utf8_changes_nothing() {
    let shown = text("play", b"\xff\npass\xe9 10\nroll 7\xff\nroll 6-1\n");
    assert!(shown.contains("after 1 roll with $1,000"), "{shown}");
}

#[test]
fn a_newcomer_is_told_the_rules() {
    assert!(text("play --seed 1", "rules\n").contains("A game starts with a come-out roll"));
}
