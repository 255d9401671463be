//! Logs as people keep them give what a clean one gives, or a message with the cause.

use serde_json::{Value, json};

use crate::frozen::stored;
use crate::{assert_refused, command, finish, objects, report, run, text};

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
        format!("Who,Roll\n{}", lines("Ann,R").replacen("Ann", "&nbsp;", 1)),
        lines("roll #N: R"),
        "1: 3 1 6 6 2 5\n2: 4 6 1 3 6 2".into(),
        "1) 3,1,6,6,2,5\n2) 4,6,1,3,6,2".into(),
        format!("My dice\nWho Time Die 1\n{}Total 45", lines("Ann 12:0N R")),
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
        ("Die,Result\n1,2\n2,1\n1,2\n", "--by Die", json!([[0, 2], [1]])),
        ("red,2,1\nblue,2,2\n", "--list", json!([[1, 3]])),
        ("Roll,Bonus\n2,1\n1,1\n2,3\n", "--column Roll", json!([[1, 2]])),
        ("Die,Roll\nblue,2\nred,1\nblue,2\n", "--pool", json!([[1, 2]])),
        ("die,face,count\na,1,2\na,2,3\nb,1,4\nb,2,5\n", "--by die", json!([[2, 3], [4, 5]])),
        ("Zeile,Augen,Freq\n1,2,5\n2,1,7\n", "--faces Augen", json!([[7, 5]])),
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
        ("", "Roll\nabout 3\n1\n2\n4\n", "line 2: \"about"),
        ("", "Roll\n#DIV/0!\n1\n2\n", "line 2: \"#DIV/0!\""),
        ("", "Blue,Red\nx,2\n1,2\n2,1\n", "line 2: \"x\""),
        ("", "Blue,Red\n2,2\n1,2\n2,\"1\n", "line 4: a quote"),
        ("", "face,count\n1,-2\n2,3\n", "line 2: a count cannot be negative"),
        ("", "face;count\n1;1.225\n2;1.000\n", "line 2: \"1.225\""),
        ("--column green", "Blue,Red\n2,2\n", "\"Blue\", \"Red\""),
        ("", "Roll,Note\n3,felt\n5,\"\n2,\"\n6,\n", "line 3: a quote"),
        ("", "No,Roll\n1,3\n2,5\n3,1\nBest,5\n", "line 5: \"Best\""),
        ("", "1,2,3,4\n9,9,8,7\n5,6,9,9\n", "--tally"),
        ("--column 1", "Freq\nal\nbo\n", "line 2: \"al\""),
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
        ("3/4\n", "line 1: \"3/4\""),
        ("# nothing\n", "no rolls"),
    ] {
        assert_refused("craps --rolls -", log, &[cause]);
    }
}

#[test]
fn logs_that_were_once_misread_give_their_counts() {
    for (words, expected) in [
        ("tally-with-row-index.csv --die 6", json!([[19, 16, 22, 18, 20, 61]])),
        (
            "two-dice-one-column.csv --by set",
            json!([[35, 20, 20, 20, 20, 5], [5, 20, 20, 20, 20, 35]]),
        ),
        ("id-columns.csv", json!([[21, 27, 17, 17, 23, 15]])),
        ("labelled-list.txt --list", json!([[2, 2, 3, 1, 1, 2]])),
        ("named-max.csv", json!([[1, 0, 1, 0, 1, 1], [1, 0, 0, 1, 0, 2]])),
        ("pairs.csv", json!([[8, 7, 3, 1, 7, 4], [1, 8, 5, 7, 6, 3]])),
        ("pairs.csv --pool", json!([[9, 15, 8, 8, 13, 7]])),
        ("d10-from-zero.txt --die d10", json!([[3, 10, 8, 7, 6, 4, 9, 5, 3, 5]])),
    ] {
        let dice = report(&format!("audit ../logs/{words}"), "")["dice"].clone();
        assert_eq!(
            dice.as_array().unwrap().iter().map(|die| die["counts"].clone()).collect::<Value>(),
            expected,
            "{words}"
        );
    }
    let headed_n = stored("../logs/tally-with-row-index.csv").replace("Freq", "n");
    assert_eq!(counts("", headed_n), json!([[19, 16, 22, 18, 20, 61]]));
    for (words, expected) in [
        ("named-max.csv", [2, 2, 4]),
        ("no-rolls.csv --skip 1", [2, 1, 6]),
        ("two-digits.txt", [4, 13, 60]),
    ] {
        let played = report(&format!("craps --rolls ../logs/{words}"), "");
        assert_eq!([&played["wins"], &played["losses"], &played["rolls"]], expected, "{words}");
    }
}

#[test]
fn logs_that_were_once_misread_get_a_message() {
    for (words, code, message) in [
        ("audit two-dice-one-column.csv", 0, "--by set"),
        ("audit d6-and-d20.csv", 2, "--by die"),
        ("audit d6-and-d20.csv --column result", 0, "--by die"),
        ("audit totals.csv", 0, "--die 2d6"),
        ("audit d10-from-zero.txt", 2, "--die d10"),
        ("audit bad-first-cell.csv", 2, "line 7: \"#REF!\""),
        ("craps --rolls tally-of-totals.csv", 2, "no order"),
        ("table pass --rolls tally-of-totals.csv", 2, "no order"),
        ("craps --rolls damaged-transcript.txt", 2, "line 3"),
        ("craps --rolls no-rolls.csv", 2, "--skip"),
    ] {
        let ran = finish(command(words).current_dir("tests/logs"), "");
        assert!(ran.code == code && ran.err.contains(message), "{words}: {ran:?}");
    }
    assert_eq!(report("audit ../logs/totals.csv", "")["dice"][0]["biased"], Value::Null);
}

#[test]
fn the_report_accounts_for_every_column_and_row() {
    let log = format!(
        "Blue die\n# felt\nNo,Date,Roll,Game\n{}13,,,\nTotal,,45,\n",
        lines("N,2024-03-N,R,1")
    );
    let audit = report("audit - --skip 4", &log);
    let roles: Value = audit["column_roles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|column| column["role"].clone())
        .collect();
    assert_eq!(roles, json!(["row_numbers", "not_whole", "rolls", "bookkeeping"]));
    assert_eq!(
        audit["skipped"],
        json!({ "title": 1, "header": 1, "comment": 1, "no_roll": 1, "footer": 1, "on_request": 1 })
    );
    assert!(text("audit -", &log).contains("Passed over: \"No\" (row numbers)"));
}

#[test]
fn a_summary_word_is_a_footer_only_if_it_cannot_be_more_rolls() {
    let rolls = "Name,Roll\nAnn,3\nBob,4\nCy,6\n";
    for (end, expected, warning) in [
        ("Total,13\nMax,6\n", 3, ""),
        ("Mean,4.33\n", 3, ""),
        ("Max,6\nAnn,1\nMax,2\n", 6, ""),
        ("Max,6\n", 4, "line 5, \"Max 6\", was read"),
        ("Total,13\nAnn,1\n", 4, "line 5, \"Total 13\", was skipped"),
    ] {
        let ran = run("audit - --pool --format json", format!("{rolls}{end}"));
        assert_eq!(objects(&ran.out)[0]["dice"][0]["rolls"], expected, "{end}");
        assert!(
            ran.err.contains(warning) && ran.err.is_empty() == warning.is_empty(),
            "{end}: {}",
            ran.err
        );
    }
}

#[test]
fn advice_on_faces_from_zero_fits_them_and_can_be_followed() {
    for (log, die) in [("-1 0 1", "faces:-1,0,1"), ("0 9 4", "d10"), ("00 99 7", "d100")] {
        assert_refused("audit -", log, &[&format!("--die {die}")]);
        assert_eq!(
            report(&format!("audit - --die {die}"), log)["dice"][0]["rolls"],
            log.split(' ').count()
        );
    }
    assert_refused("audit - --die 10", "0\n3\n10\n", &["line 3", "both 0 and 10"]);
}

#[test]
fn a_small_log_of_huge_dice_is_refused_and_a_garbled_name_is_explained() {
    let header: Vec<String> = (1..=100).map(|die| format!("Die {die}")).collect();
    assert_refused(
        "audit -",
        &format!("{}\n{}\n", header.join(","), ["1000000"; 100].join(",")),
        &["4,000,000 faces"],
    );
    let ran = run("audit -", b"W\xfcrfel\n1\n2\n");
    assert!(ran.code == 0 && ran.err.contains("save the file as CSV in UTF-8"), "{ran:?}");
}

#[test]
fn a_tables_log_keeps_the_rolls_after_its_first_strategy_has_left() {
    let events =
        text("table martingale pass --bankroll 60 --rolls - --format jsonl", "1-1\n".repeat(5));
    assert_eq!(report("craps --rolls -", events)["rolls"], 5);
}

/// One field of each die of an audit.
fn each(key: &str, words: &str, log: impl AsRef<[u8]>) -> Value {
    let dice = report(&format!("audit {words}"), log)["dice"].clone();
    dice.as_array().unwrap().iter().map(|die| die[key].clone()).collect()
}

#[test]
fn a_row_that_fits_the_table_is_no_comment() {
    let log = stored("../logs/hash-labels.csv");
    for separator in [",", ";", "\t", " ", " | "] {
        let log = log.replace(',', separator);
        assert_eq!(each("name", "- --by die", &log), json!(["#1", "#2", "red"]), "{separator:?}");
        assert_eq!(each("rolls", "- --by die", &log), json!([30, 30, 30]), "{separator:?}");
    }
    for (flags, log, rolls) in [
        ("--by die", "die,roll\n#1,2\n#2,5\n#1,3\n", json!([2, 1])),
        ("--by die", "die,roll\n# 1,2\n#f00,5\n# 1,3 # cocked\n", json!([2, 1])),
        ("--by die", "die,roll\n1,2\n2,5\n#3,3\n", json!([1, 1, 1])),
        ("--by die", "roll die\n2 red\n5 #2\n3 #2\n", json!([1, 2])),
        ("--by 1 --list", "#1: 2 4 3\nred: 5 1 1\n", json!([3, 3])),
        ("", "No,Roll\n#1,2\n#2,5\n#3,3\n", json!([3])),
        ("", &stored("../logs/hash-heading.csv"), json!([90])),
        // These are comments.
        ("--by die", "die,roll\nred,2\n#red,5\n# of the day,4\n#Total,7\nred,3\n", json!([2])),
        ("", "No,Roll\n1,2\n#2,5\n2,3\n3,3\n", json!([3])),
        ("", "#seed 5\n1\n#4\n2\n", json!([2])),
    ] {
        assert_eq!(each("rolls", &format!("- {flags}"), log), rolls, "{log:?}");
    }
    assert_refused("audit - --by die", "die,roll\n#1,2\nred,3\n#1,x\n", &["line 4: \"x\""]);
    let throws = "who,roll\n#1,3-4\nal,2-2\n#2,6-1\n";
    assert_eq!(replayed(throws), "3 + 4 = 7, 2 + 2 = 4, 6 + 1 = 7");
    assert_eq!(report("audit - --craps --by who", throws)["shooters"][2]["name"], "#2");
    assert_eq!(replayed("3 4\n#2 2\n6 1\n"), "3 + 4 = 7, 6 + 1 = 7");
}

#[test]
fn a_label_or_heading_that_spells_a_die_is_that_die() {
    assert_eq!(each("die", "../logs/sizes-as-labels.csv --by die", ""), json!(["d8", "d20"]));
    assert_eq!(each("die", "../logs/size-as-heading.csv", ""), json!(["d20"]));
    for (flags, log, dice) in [
        ("", "Blue (D8),1d20 rolls\n1,3\n4,2\n2,3\n", json!(["d8", "d20"])),
        ("", "d20\n1 4 2 6 6\n3 2\n", json!(["d20"])),
        ("", "d8,count\n1,4\n2,6\n3,5\n", json!(["d8"])),
        ("", "die,roll\nd12,3\nd12,4\n", json!(["d12"])),
        ("", "2d8\n3-4\n2-2\n", json!(["d8", "d8"])),
        ("", "2d6\n7\n4\n", json!(["2d6"])),
        ("--by die", "die,roll\nd8-1,3\nd8-2,4\n", json!(["d8", "d8"])),
        ("--by sides", "sides,roll\n8,3\n20,4\n8,1\n", json!(["d8", "d20"])),
        ("--by who", "who,d8,d12\nal,3,1\nal,4,2\n", json!(["d8", "d12"])),
        ("--die d6", "d20\n3\n4\n", json!(["d6"])),
        // These only number their dice.
        ("", "D1,D2\n6,5\n3,6\n", json!(["d6", "d6"])),
        ("--column D2", "D1,D2\n6,5\n3,6\n", json!(["d6"])),
        ("--by die", "die,roll\nD101,6\nD102,6\n", json!(["d6", "d6"])),
    ] {
        assert_eq!(each("die", &format!("- {flags}"), log), dice, "{log:?}");
    }
    assert_eq!(counts("", "d10\n0\n3\n0\n"), json!([[0, 0, 1, 0, 0, 0, 0, 0, 0, 2]]));
    assert_eq!(counts("", "d%\n00\n30\n90\n"), json!([[1, 0, 0, 1, 0, 0, 0, 0, 0, 1]]));
    assert_refused("audit -", "d8\n3\n12\n9\n", &["line 3: d8 cannot show a 12", "--die"]);
}

#[test]
fn labels_that_differ_are_never_merged() {
    for flags in ["--by Spieler", "--by Spieler --craps"] {
        assert_refused(
            &format!("audit ../logs/windows-1252.csv {flags}"),
            "",
            &["line 2", "UTF-8"],
        );
    }
    let pooled = run("audit -", b"Name,Roll\nM\xfcller,5\nM\xf6ller,2\n");
    assert!(pooled.err.contains("UTF-8"), "{pooled:?}");
    let log = "a,b,roll\nx / y,z,2\nx,y / z,3\n";
    assert_eq!(each("name", "- --by a --by b", log), json!(["x / y / z", "x / y / z (2)"]));
    assert_eq!(each("name", "-", "d6,d6\n1,2\n"), json!(["d6", "d6 (2)"]));
}

#[test]
fn long_labels_that_begin_alike_stay_apart_wherever_they_are_shown() {
    let start = "Chessex Gemini purple and steel from the big tin";
    let log = format!("bag,roll\n{start} one,5\n{start} two,5\n{start} one,2\n");
    let folder = tempfile::tempdir().unwrap();
    let ran = finish(command("audit - --by bag --plot dice.svg").current_dir(&folder), &log);
    let chart = std::fs::read_to_string(folder.path().join("dice.svg")).unwrap();
    let shooters = text("audit - --by bag --craps", &log);
    for end in ["tin one", "tin two"] {
        let times = [&ran.out, &ran.err, &chart, &shooters].map(|shown| shown.matches(end).count());
        assert!(
            times[0] == 2 && times[1] > 0 && times[2] == 1 && times[3] == 2,
            "{end}: {times:?}"
        );
    }
}

#[test]
fn a_blank_label_is_the_one_above_only_where_the_log_labels_its_groups() {
    for log in
        ["die,roll\nred,1\n,4\n,6\nblue,2\n,3\n", "die,roll\nred,\n,1\n,4\n,6\nblue,\n,2\n,3\n"]
    {
        assert_eq!(each("name", "- --by die", log), json!(["red", "blue"]), "{log:?}");
        assert_eq!(each("rolls", "- --by die", log), json!([3, 2]), "{log:?}");
    }
    let shooters = report("audit - --craps --by who", "who,roll\nal,7\n,4\n,6\nbo,8\n");
    assert_eq!(shooters["shooters"][0]["sevens"]["rolls"], 3);
    assert!(shooters["read"].as_str().unwrap().ends_with("2 blank labels filled from above"));
    for (flags, log, line) in [
        ("--by die", "die,roll\nred,1\nblue,4\n,6\nred,2\n", "line 4"),
        ("--by die", "die,roll\n,1\n,4\nred,6\n,2\n", "line 2"),
        ("--by who --by die", "who,die,roll\nal,red,1\n,,4\n,,3\nbo,,6\n", "line 5"),
    ] {
        assert_refused(&format!("audit - {flags}"), log, &[line, "\"die\" is blank"]);
    }
}
