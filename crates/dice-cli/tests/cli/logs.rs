//! Logs as people keep them give what a clean one gives, or a message with the cause.

use serde_json::{Value, json};

use crate::{assert_refused, report, text};

const ROLLS: [u8; 12] = [3, 1, 6, 6, 2, 5, 4, 6, 1, 3, 6, 2];

/// A line for each roll, with `N` as its number and `R` as its face.
fn lines(pattern: &str) -> String {
    (1..)
        .zip(ROLLS)
        .map(|(number, face)| {
            pattern.replace('N', &number.to_string()).replace('R', &face.to_string()) + "\n"
        })
        .collect()
}

fn counts(flags: &str, log: impl AsRef<[u8]>) -> Value {
    report(&format!("audit - {flags}"), log)["dice"]
        .as_array()
        .unwrap()
        .iter()
        .map(|die| die["counts"].clone())
        .collect()
}

#[test]
fn every_layout_of_one_die_gives_the_same_counts() {
    let utf16: Vec<u8> = format!("\u{feff}Roll\r\n{}", lines("R\r"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(counts("", utf16), json!([[2, 2, 2, 1, 1, 4]]));
    for log in [
        lines("R"),
        lines("R").replace('\n', "\r"),
        lines("R").replace('\n', " "),
        lines("R").replace('\n', ", "),
        "3,1,6,6,2\n5,4,6,1,3\n6,2".into(),
        format!("\u{feff}# 12 rolls, \"blue, 2024\n{}", lines("R  # roll N, of 12\n")),
        format!("12 rolls of my d6\n\n{}", lines("R")),
        format!("Session 3\nROLL\n{}", lines("R.0")),
        format!("Roll,Value\n{}", lines("N,R")),
        format!("#,Roll\n{}", lines("N,R")),
        format!(
            "Blue die, March 2024;;\nYear;2024;\nDate;roll;Notes\n{};;\n",
            lines("03.N.2024;R;\"a; \"\"b\"\"\nc\"")
        ),
        format!("Roll\tResult\tNote\n(no.)\t(pips)\t\n{}Total\t45\t\n", lines("N\tR\t")),
        format!("Throw  Die 1\n{}", lines("N      R")),
        format!("| Roll | Face |\n|---|---|\n{}", lines("| N | R |")),
        lines("2024-03-N,R"),
        lines("N. R"),
        lines("roll #N: R"),
        "1: 3 1 6 6 2 5\n2: 4 6 1 3 6 2".into(),
        format!("Rolls: {}", lines("R").replace('\n', ", ")),
        format!("3 May 2024\n{}", lines("R")),
        format!("Blue d6, 3 May 2024\nRoll\n{}", lines("R")),
        format!("Roll,Value\n{}Max,6\nMin,1", lines("N,R")),
        format!("Note,Roll\n{}", lines("average,R")),
        format!("Roll,Note\n{}", lines("R").replace("5\n", "5,dice\n")),
        "Face,Rolls,Pct\n1,2,17\n2,2,17\n3,2,17\n4,1,8\n5,1,8\n6,4,33".into(),
        "Face,Count\n1,2\n2,2\n3,2\n4,1\n5,1\n6,4\nTotal,12\n".into(),
        "freq;roll;share\n4;6;0,33\n2;1;0,17\n2;2;0,17\n2;3;0,17\n1;4;0,08\n1;5;0,08\n".into(),
    ] {
        assert_eq!(counts("", &log), json!([[2, 2, 2, 1, 1, 4]]), "{log:?}");
    }
}

#[test]
fn ragged_columns_are_a_die_each_and_are_named() {
    let log = "Roll,Blue,Red,Total\n1,1,2,3\n,,,\n2,2,NA,\n\nRoll,Blue,Red,Total\n3,,2,\n4,2\n";
    assert_eq!(counts("", log), json!([[1, 2], [0, 2]]));
    assert_eq!(counts("--column red", log), json!([[0, 2]]));
    assert!(text("audit -", log).starts_with("Read the rolls in columns \"Blue\", \"Red\""));
    assert_eq!(counts("", "face,blue,red\n1,5,\"1,200\"\n2,6,7\n"), json!([[5, 6], [1200, 7]]));
    assert_eq!(counts("--die faces:-1,0,1", "-1 0 +1 1"), json!([[1, 1, 2]]));
}

#[test]
fn our_own_output_is_read_in_every_format_and_at_any_line_length() {
    let words = "roll 20 --count 70000 --seed 5";
    let expected = json!([report(words, "")["counts"]]);
    for format in ["text", "json", "jsonl"] {
        assert_eq!(
            counts("", text(&format!("{words} --format {format}"), "")),
            expected,
            "{format}"
        );
    }
    assert_eq!(
        report("audit -", text("roll 100 --seed 1 --format jsonl", ""))["dice"][0]["die"],
        "d100"
    );
    for separator in [" ", ","] {
        assert_eq!(counts("", text(words, "").replace('\n', separator)), expected);
    }
}

#[test]
fn an_ambiguous_log_names_the_flag_that_settles_it() {
    for (log, flags, expected) in [
        ("1,2\n2,1\n3,2\n", "--tally", json!([[2, 1, 2]])),
        ("1,2\n2,1\n3,2\n", "--column 2", json!([[1, 2]])),
        ("2 1\n2 2\n1 2\n", "--list", json!([[2, 4]])),
        ("2 1\n2 2\n1 2\n", "--column 1 --column 2", json!([[1, 2], [1, 2]])),
        ("Augen,Anzahl\n1,2\n2,1\n3,2\n4,9\n", "--tally", json!([[2, 1, 2, 9]])),
        ("Die,Result\n1,2\n2,1\n1,2\n", "--column Result", json!([[1, 2]])),
        ("red,2,1\nblue,2,2\n", "--list", json!([[1, 3]])),
        ("Roll,Bonus\n2,1\n1,1\n2,3\n", "--column Roll", json!([[1, 2]])),
        ("Die,Roll\nblue,2\nred,1\nblue,2\n", "--column Roll", json!([[1, 2]])),
    ] {
        assert_refused("audit -", log, &[flags.split(' ').next().unwrap()]);
        assert_eq!(counts(flags, log), expected, "{log:?}");
    }
}

#[test]
fn damage_is_refused_with_its_line() {
    for (flags, log, cause) in [
        ("--die 6", "1\r\n\r\n# note\r\n7\r\n", "line 4: d6 cannot show a 7"),
        ("--die weights:1,0,1", "1 2", "line 1: weights:1,0,1 cannot show a 2"),
        ("", "1\n0\n", "line 2: no die numbered from 1"),
        ("", "2.5\n1\n2\n", "line 1: \"2.5\""),
        ("", "1 2 x 4", "line 1: \"x\""),
        ("", "Roll\nabout 3\n1\n2\n4\n", "line 2: \"about\""),
        ("", "Roll\n#DIV/0!\n1\n2\n", "line 2: \"#DIV/0!\""),
        ("", "Blue,Red\nx,2\n1,2\n2,1\n", "line 2: \"x\""),
        ("", "Blue,Red\n2,2\n1,2\n2,\"1\n", "line 4: a quote"),
        ("", "face,count\n1,-2\n2,3\n", "line 2: a count cannot be negative"),
        ("", "face;count\n1;1.225\n2;1.000\n", "line 2: \"1.225\""),
        ("--column green", "Blue,Red\n2,2\n", "\"Blue\", \"Red\""),
        ("", "Roll,Note\n3,felt\n5,\"\n2,\"\n6,\n", "line 3: a quote"),
        ("", "No,Roll\n1,3\n2,5\n3,1\nBest,5\n", "line 5: there is text"),
        ("", "1,2,3,4\n9,9,8,7\n5,6,9,9\n", "--counts"),
        ("", "", "no rolls"),
        ("", "Die 1,Die 2\n", "no rolls"),
    ] {
        assert_refused(&format!("audit - {flags}"), log, &[cause]);
    }
}

fn replayed(log: &str) -> String {
    text("craps --rolls -", log)
        .lines()
        .filter_map(|line| line.strip_prefix("Roll: "))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn every_way_of_writing_craps_rolls_replays_alike() {
    let expected = ROLLS.map(|face| format!("{face} + 4 = {}", face + 4)).join(", ");
    let mut logs = [
        "R-4",
        "R 4",
        "R,4",
        "\"R, 4\"",
        "R+4",
        "R + 4",
        "R – 4",
        "(R, 4)",
        "R;4\r",
        "R\t4 # N",
        "N,R,4",
        "N. R-4",
        "2024-03-N,R-4",
    ]
    .map(lines)
    .to_vec();
    logs.extend([
        lines("R-4").replace('\n', " "),
        format!("Friday at the table\n{}", lines("R + 4")),
        format!("Roll,Die 1,Die 2,Note\n{}", lines("N,R,4,")),
        format!("Vegas, 3 May 2024\n{}", lines("R-4")),
        lines("roll #N: R-4"),
        lines("Seed value?roll:R + 4"),
        format!("Shooter,Roll\n{}", lines("al,\"R, 4\"")),
        text("craps --rolls -", lines("R-4")),
        text("craps --rolls - --format jsonl", lines("R-4")),
        text("table pass paroli --rolls -", lines("R-4")),
        text("table pass paroli --rolls - --format jsonl", lines("R-4")),
    ]);
    for log in logs {
        assert_eq!(replayed(&log), expected, "{log:?}");
    }
    assert_eq!(
        replayed("3-4\n2 2\n\"6, 4\"\n11\n1,2\nRoll: 5 + 5 = 10"),
        "3 + 4 = 7, 2 + 2 = 4, 6 + 4 = 10, 11, 1 + 2 = 3, 5 + 5 = 10"
    );
    for log in [
        "Total,Die 1,Die 2\n7,3,4\n4,2,2",
        "D1,D2,Roll\n3,4,7\n2,2,4",
        "Dice,Total\n3-4,7\n2-2,",
        "Friday night\n3-4 2-2",
    ] {
        assert_eq!(replayed(log), "3 + 4 = 7, 2 + 2 = 4", "{log:?}");
    }
    assert_eq!(replayed("7 4 10 4\n6 6"), "7, 4, 10, 4, 6, 6");
}

#[test]
fn an_unfinished_game_is_neither_won_nor_lost() {
    let played = report("craps --rolls -", "7\n2\n4\n5\n");
    assert_eq!(
        [&played["games"], &played["wins"], &played["losses"], &played["rolls"]],
        [2, 1, 1, 4]
    );
    assert_eq!(played["unfinished"], json!({ "point": 4, "rolls": 2 }));
}

#[test]
fn what_is_no_craps_roll_is_refused() {
    for (log, cause) in [
        ("3-4\n3-7\n", "line 2"),
        ("4\n13\n", "line 2"),
        ("4\n-7\n", "line 2"),
        ("3+4=8\n", "line 1"),
        ("A,B\n3,4\n3,\n", "line 3"),
        ("3 4 2 2 5 6", "totals or single faces"),
        ("Total,Wager\n7,5\n8,5\n", "--column"),
        ("A,B,Total\n3,4,8\n", "line 2"),
        ("Roll: 7\nRoll 2 + 2 = 4\n", "line 2"),
        ("3/4\n", "line 1 reads"),
        ("# nothing\n", "no rolls"),
    ] {
        assert_refused("craps --rolls -", log, &[cause]);
    }
}
