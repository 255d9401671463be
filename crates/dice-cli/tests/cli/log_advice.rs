//! A log is read at once, or after following the advice that it gets, however it is saved.

use serde_json::{Value, json};

use crate::frozen::stored;
use crate::{Ran, assert_refused, command, finish, objects, report, run, text};

/// The flags of the first way that a message offers.
fn first_advice(message: &str) -> Vec<String> {
    let Some((_, ways)) = message.split_once("; give --") else { return Vec::new() };
    let way = format!("--{}", ways.lines().next().unwrap().split(", or ").next().unwrap());
    let mut words = Vec::new();
    for (place, piece) in way.split('"').enumerate() {
        match place % 2 {
            0 => words.extend(piece.split_whitespace().map(String::from)),
            _ => words.push(piece.to_owned()),
        }
    }
    let end = words.iter().position(|word| ["to", "if", "for"].contains(&&**word));
    words.truncate(end.unwrap_or(words.len()));
    words
}

/// The dice of an audit that gives each a verdict, in two runs at most.
#[track_caller]
fn dice_after_advice(flags: &str, log: &str) -> Vec<Value> {
    let audit = |more: Vec<String>| {
        finish(command(&format!("audit - --format json {flags}")).args(more), log)
    };
    let dice = |ran: &Ran| {
        let dice = objects(&ran.out).first()?["dice"].as_array()?.clone();
        dice.iter().all(|die| die["biased"].is_boolean()).then_some(dice)
    };
    let first = audit(Vec::new());
    dice(&first).unwrap_or_else(|| {
        let second = audit(first_advice(&first.err));
        dice(&second).unwrap_or_else(|| panic!("{log:.80?}\n{}{}", first.err, second.err))
    })
}

/// With another separator, letter case or line ending.
fn as_saved(log: &str) -> Vec<String> {
    let parted = |separator| log.replace(", ", "\0").replace(',', separator).replace('\0', ", ");
    let (upper, lower) = (log.to_uppercase(), log.to_lowercase());
    let (windows, old_mac) = (log.replace('\n', "\r\n"), log.replace('\n', "\r"));
    vec![log.into(), parted(";"), parted("\t"), upper, lower, windows, old_mac]
}

#[test]
fn each_kind_of_log_gives_its_counts_however_it_is_saved() {
    let cubes = json!([[5, 7, 10, 7, 13, 6], [5, 5, 11, 9, 5, 13]]);
    for (file, flags, expected) in [
        ("tens-die.csv", "", json!([[1, 3, 5, 5, 3, 4, 5, 4], [3, 1, 5, 3, 1, 3, 2, 2, 4, 6]])),
        (
            "tens-die-in-a-set.csv",
            "--by kind",
            json!([[9, 6, 8, 6, 8, 11], [6, 6, 5, 6, 3, 1, 7, 6, 3, 5]]),
        ),
        ("faces-as-headings.csv", "", json!([[44, 38, 39, 34, 43, 42]])),
        (
            "bot-notation.csv",
            "",
            json!([
                [1, 0, 1, 1, 1, 2, 0, 2, 2, 1, 0, 0, 5, 0, 2, 3, 2, 0, 1, 0],
                [7, 12, 10, 6, 10, 9]
            ]),
        ),
        ("hash-heading.csv", "", json!([[10, 17, 26, 12, 11, 14]])),
        ("summary-beside-rolls.csv", "", json!([[17, 17, 12, 16, 13, 15]])),
        ("open-top-class.csv", "", json!([[86, 135, 111, 49, 19]])),
        ("open-top-class.csv", "--die 8d6cs>=6", json!([[86, 135, 111, 49, 19]])),
        ("open-top-class.csv", "--die min(8d6cs>=6,4)", json!([[86, 135, 111, 49, 19]])),
        ("tally-from-zero.csv", "", json!([[79, 247, 268, 201, 82, 22, 1]])),
        (
            "two-digits-with-slips.txt",
            "",
            json!([[13, 17, 16, 20, 17, 13], [18, 24, 19, 12, 14, 9]]),
        ),
        (
            "many-kinds-of-slip.csv",
            "--column Natural --die d20",
            json!([[9, 8, 5, 8, 6, 7, 8, 10, 5, 7, 4, 3, 6, 13, 5, 11, 10, 6, 5, 8]]),
        ),
        ("first-row-in-words.csv", "--by cube", cubes.clone()),
        ("label-case.csv", "--by cube", cubes),
        ("totals-with-no-roll-code.csv", "", json!([[12, 19, 30, 25, 36, 45, 44, 39, 21, 17, 12]])),
        ("table-above-the-rolls.csv", "--column Outcome", json!([[13, 8, 7, 5, 10, 5]])),
        ("table-above-the-rolls.csv", "", json!([[13, 8, 7, 5, 10, 5]])),
    ] {
        for log in as_saved(&stored(&format!("../logs/{file}"))) {
            let dice = dice_after_advice(flags, &log);
            let counts: Value = dice.iter().map(|die| die["counts"].clone()).collect();
            assert_eq!(counts, expected, "{file}: {log:.80?}");
            assert!(dice.iter().all(|die| die["biased"] == false), "{file}: {log:.80?}");
        }
    }
}

#[test]
fn the_columns_of_a_tally_may_come_in_any_order() {
    for log in
        ["Fours,Threes,Twos,Ones\n-,-,-,-\n7,12,9,16\n", "# of throws,Face\n16,1\n9,2\n12,3\n7,4\n"]
    {
        assert_eq!(report("audit -", log)["dice"][0]["counts"], json!([16, 9, 12, 7]), "{log}");
    }
}

#[test]
fn three_headings_are_faces_only_if_they_are_plural() {
    assert_eq!(
        report("audit -", "Ones,Twos,Threes\n10,12,9\n")["dice"][0]["counts"],
        json!([10, 12, 9])
    );
    assert_eq!(
        report("audit -", "One,Two,Three\n1,6,4\n5,2,6\n6,3,1\n")["dice"][2]["name"],
        "Three"
    );
}

#[test]
fn a_throw_may_have_a_mark_after_it_and_the_row_numbers_may_come_last() {
    let rolls = |log: &str| text("craps --rolls - --format jsonl", log);
    assert_eq!(rolls("23.\n44!\n61*\n55\n"), rolls("2-3\n4-4\n6-1\n5-5\n"));
    for log in as_saved(&stored("../logs/row-numbers-not-first.csv")) {
        assert!(text("craps --rolls -", &log).starts_with("Roll: 3 + 4 = 7"), "{log:?}");
    }
}

#[test]
fn a_rival_that_explains_the_rolls_is_named_in_place_of_a_verdict() {
    for (roll, codes, named) in [
        ("3d6", "", "the totals of 3d6"),
        ("2d6", "99\n", "the totals of 2d6, with 99"),
        ("2d6", "0\n", "the totals of 2d6, with 0"),
        ("4dF", "", "the totals of 4dF"),
        ("d6", "9\n", "the rolls of a d6, with 9"),
        ("d20", "99\n", "the rolls of a d20, with 99"),
        ("d10*10", "1\n", "marked in tens, with 1"),
        ("12d6cs>=4", "", "counts of successes"),
        ("5d10cs>=8", "", "counts of successes"),
        ("d6*10+d6", "", "two digits"),
    ] {
        let log = text(&format!("roll {roll} --count 300 --seed 1"), "") + &codes.repeat(20);
        let ran = run("audit -", &log);
        assert!(ran.err.contains(named) && !ran.out.contains("Verdict: biased"), "{roll}: {ran:?}");
        assert_eq!(dice_after_advice("", &log)[0]["rolls"], 300, "{roll}");
    }
    let tens = report("audit -", text("roll (d10-1)*10 --count 50 --seed 1", ""));
    assert_eq!(tens["dice"][0]["die"], "faces:0,10,20,30,40,50,60,70,80,90");
}

#[test]
fn advice_for_one_die_leaves_the_rolls_of_the_others_alone() {
    // To skip 7 would take the d20's sevens too.
    let log = "d6,d20\n1,7\n7,12\n3,7\n5,20\n";
    assert_refused("audit -", log, &["line 3: d6 cannot show a 7", "--skip-bad"]);
    let rolls: Vec<Value> =
        dice_after_advice("", log).iter().map(|die| die["rolls"].clone()).collect();
    assert_eq!(rolls, [3, 4]);
    assert_eq!(report("audit - --skip-bad", log)["skipped"]["bad"], 1);

    let [faces, totals] =
        ["d6", "3d6"].map(|roll| text(&format!("roll {roll} --count 99 --seed 1"), ""));
    let rows = faces.lines().zip(totals.lines()).map(|(face, total)| format!("{face},{total}\n"));
    let ran = run("audit -", format!("Die 1,Die 2\n{}", rows.collect::<String>()));
    assert!(ran.err.contains("give --column \"Die 2\" --die 3d6"), "{}", ran.err);
}

#[test]
fn advice_that_would_not_work_is_left_out() {
    let ran = run("craps --rolls -", "Total,Wager\n7,50\n8,25\n6,50\n");
    assert!(!ran.err.contains("Wager"), "{ran:?}");
    let ran = run("audit -", "2 -1\n2 -2\n1 2\n");
    assert!(ran.code == 2 && ran.err.contains("--list") && !ran.err.contains("--tally"), "{ran:?}");
}

#[test]
fn one_run_lists_every_kind_of_bad_cell_wherever_it_is() {
    let throws = "3-4\n".repeat(100_000);
    let log = format!("3-4\nmiss\n{throws}3-7\nMISS\n");
    for words in ["audit - --craps", "audit - --die d6", "craps --rolls -"] {
        assert_refused(words, &log, &["\n  line 2: \"miss\"", "(2 times)", "\n  line 100003: "]);
        for flags in ["--skip miss --skip 3-7", "--skip-bad"] {
            assert_eq!(
                run(&format!("{words} {flags} --format json"), &log).code,
                0,
                "{words} {flags}"
            );
        }
    }
    let many: String =
        (0..60).map(|slip| format!("1\n2\n3\n4\noops{}\n", "!".repeat(slip))).collect();
    assert_eq!(dice_after_advice("", &many)[0]["rolls"], 240);
}

#[test]
fn a_workbook_is_read_as_its_csv_would_be() {
    let die = &report("audit ../logs/workbook.xlsx", "")["dice"][0];
    assert_eq!((&die["name"], &die["counts"]), (&json!("Face"), &json!([18, 11, 13, 15, 16, 23])));
    for file in ["two-sheets.xlsx", "two-sheets.ods"] {
        let words = format!("audit ../logs/{file}");
        assert_refused(&words, "", &["numbers on 2 sheets; give --sheet Blue, or --sheet Throws"]);
        assert_eq!(
            report(&format!("{words} --sheet blue"), "")["dice"][0]["counts"],
            json!([2, 2, 2, 1, 1, 4])
        );
        assert_refused(
            &format!("craps --rolls ../logs/{file} --sheet Throws"),
            "",
            &["line 5: \"3 7\""],
        );
    }
    assert_refused("audit - --sheet Blue", "1\n2\n", &["no workbook"]);
    assert_refused("audit -", "PK\x03\x04 and no more", &["cannot be read as .xlsx or .ods"]);
}

fn counts_after_advice(flags: &str, log: &str) -> Value {
    dice_after_advice(flags, log).iter().map(|die| die["counts"].clone()).collect()
}

#[test]
fn each_bots_way_of_writing_a_roll_gives_its_faces() {
    for line in [
        "4d6+2 (4, 5, 1, 6) = 18",
        "4d6 + 2 (4, 5, 1, 6)",
        "4d6cs>=5 (4, 5, 1, 6)",
        "4d6 = (4, 5, 1, 6) = 16",
        "[12:01] Ann (2): !r 4d6 gives 4d6kh3 (4, 5, ~~1~~, **6**) (15)",
        "Request: `[4d6]` Roll: `[4, 5, 1, 6]` Result: `16`",
        "` 16 ` <- [4, 5, 1, 6] 4d6",
        "3d6+1d6 (4, 5, 1)+(6) = 16",
        "3d6 (4, 5, 1) and then 1d6+3 [6] = 9",
    ] {
        assert_eq!(
            counts_after_advice("", &format!("{line}\n").repeat(3)),
            json!([[3, 0, 0, 3, 3, 3]]),
            "{line}"
        );
    }
    assert_refused(
        "audit -",
        "1d20 (3)\n1d20 (9)\n1d20+5 (17)\n",
        &["line 3", "does not show a face"],
    );
    assert!(
        text("craps --rolls -", "1d6 (5) + 1d6 (2)\n2d6 (1, 1)\n").starts_with("Roll: 5 + 2 = 7")
    );
}

#[test]
fn what_stands_around_the_rolls_never_changes_their_counts() {
    let rolls = "3\n1\n6\n6\n2\n5\n4\n6\n1\n3\n6\n2\n".repeat(2);
    let rest = &rolls[4..];
    for log in [
        "Face,1,2,3,4,5,6\nCount,4,4,4,2,2,8\nCumulative,4,8,12,14,16,24\n".into(),
        "Face,6,2,1,3,4,5\nCount,8,4,4,4,2,2\n".into(),
        "6,5,4,3,2,1\n8,2,2,4,4,4\n".into(),
        format!("Roll\n{rolls}4 or 5\nhit 2 books\n"),
        format!("Die,Sides,Weight\nRed,6,4\nBlue,6,5\n\nRoll\n{rolls}"),
        format!("Roll\n{rolls}\nFace,Count\n1,4\n2,4\n3,4\n4,2\n5,2\n6,8\n"),
        format!("Roll,,Mean,Count\n3,,3.75,24\n1\n{rest}"),
        format!("Roll,,Rolls,24\n3,,Sixes,8\n1\n{rest}"),
        (1..).zip(rolls.lines()).map(|(number, face)| format!("{number}. {face} ")).collect(),
    ] {
        assert_eq!(counts_after_advice("", &log), json!([[4, 4, 4, 2, 2, 8]]), "{log:?}");
    }
    // A second, shorter die is no summary.
    let row = |(trial, face): (u32, &str)| match trial {
        ..=12 => format!("{trial},{face},,{trial},{face}\n"),
        _ => format!("{trial},{face},,,\n"),
    };
    let log =
        format!("Trial,Red,,Trial,Blue\n{}", (1..).zip(rolls.lines()).map(row).collect::<String>());
    assert_eq!(counts_after_advice("", &log), json!([[4, 4, 4, 2, 2, 8], [2, 2, 2, 1, 1, 4]]));
}

#[test]
fn a_class_of_a_tally_is_never_to_be_skipped() {
    let tally = |class: &str| format!("face,count\n1,10\n2,11\n3,9\n{class},30\n");
    for class in ["4+", "4 & up", "4 plus", ">3"] {
        assert_eq!(counts_after_advice("--die d6", &tally(class)), json!([[10, 11, 9, 30]]));
    }
    let ran = run("audit - --die d6", tally("4-6"));
    assert!(
        ran.code == 2 && ran.err.contains("such as 4+") && !ran.err.contains("--skip"),
        "{ran:?}"
    );
}
