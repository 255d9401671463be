//! `check`, `league` and the rest of what a class needs. The grades themselves are tested in `dice-grader`.

use std::fs;

use serde_json::{Value, json};

use crate::{assert_refused, command, finish, report, run, text};

const RIGHT: &str = "Seed value? 4\nRoll: 6 + 2 = 8\nThe point is 8\nRoll: 3 + 3 = 6\nRoll: 1 + 1 = 2\nRoll: 1 + 2 = 3\nRoll: 6 + 1 = 7\nSeven'd out! You lose!\n";
const EFRON: &str = "faces:4,4,4,4,0,0 faces:3,3,3,3,3,3 faces:6,6,2,2,2,2 faces:5,5,5,1,1,1";

#[test]
fn a_class_gets_a_row_each_whatever_is_handed_in() {
    let folder = tempfile::tempdir().unwrap();
    let from_powershell = format!("\u{feff}{}", RIGHT.replace('\n', "\r\n"));
    let files: [(&str, Vec<u8>); 4] = [
        ("a.out", b"\x7fELF\x02\0\0".into()),
        ("=empty", Vec::new()),
        ("wide", from_powershell.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("wrong", RIGHT.replace("is 8", "is 6").into()),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let check = |words: &str| finish(command(words).current_dir(&folder), "");
    let ran = check("check a.out =empty wide wrong --format csv");
    let expected = [
        "file,passed,line,problem,rng,seed",
        "a.out,false,1,the output is not text,,",
        "'=empty,false,1,the output is empty,,",
        "wide,true,,,macos,4",
        r#"wrong,false,3,"expected ""The point is 8"", found ""The point is 6""",macos,4"#,
    ];
    assert_eq!((ran.code, ran.out.lines().collect::<Vec<_>>()), (3, expected.into()));

    let ran = check("check missing wide");
    assert_eq!(ran.code, 1);
    assert!(ran.out.starts_with("missing: FAIL") && ran.out.contains("\nwide: pass"), "{ran:?}");
}

#[test]
fn the_games_of_the_listed_seeds_pass() {
    for rng in ["windows", "chacha8"] {
        let seeds = text(&format!("check --seeds --rng {rng}"), "");
        assert_eq!(
            report(&format!("check --seeds --rng {rng}"), "")["seeds"],
            json!(seeds.lines().collect::<Vec<_>>())
        );
        for seed in seeds.lines() {
            let output = text(&format!("craps --rng {rng}"), seed);
            let checked = report(&format!("check - --rng {rng}"), output);
            assert_eq!(checked["transcripts"][0]["seed"], seed);
        }
    }
    assert_refused("check --seeds", "", &["--rng"]);
    assert_refused("check - --seed 1e12", "", &["--seed 1e12"]);
}

#[test]
fn rolls_that_were_asked_for_are_checked_or_the_check_is_refused() {
    let unseeded = RIGHT.replace("Seed value? 4\n", "");
    for format in ["text", "csv", "json"] {
        assert_refused(&format!("check - --rng mac --format {format}"), &unseeded, &["--seed"]);
    }
    assert_eq!(run("check - --rng mac --seed 4", &unseeded).code, 0);
    assert_eq!(run("check -", &unseeded).code, 0);
    assert_eq!(run("check - --rng mac", unseeded.replace("is 8", "is 7")).code, 3);
}

#[test]
fn a_replay_warns_of_messages_that_disagree_with_the_rolls() {
    let goes_on = RIGHT.replace("Roll: 1 + 1 = 2", "Roll: 1 + 6 = 7\nRoll: 2 + 2 = 4");
    for (transcript, line) in [
        (RIGHT.replace("is 8", "is 6"), 3),
        (RIGHT.replace("Seven'd out! You lose!", "The point was made. Winner!"), 8),
        (RIGHT.replace("is 8", "is 6").replace('\n', " "), 1),
        (RIGHT.replace("is 8", "IS 9."), 3),
        (RIGHT.replace("Seven'd out! You lose!", "You win."), 8),
        (goes_on, 5),
    ] {
        let ran = run("craps --rolls -", &transcript);
        assert!(
            ran.code == 0
                && ran.err.contains(&format!("line {line},"))
                && ran.err.contains("dice-cli check"),
            "{ran:?}"
        );
    }
    let story = text("table pass-odds --sessions 1 --seed 1", "");
    let played = text("play --seed 1", "dont-pass 10\n\n\n\n\nsame\n\n\n\n\n\n\n");
    assert!(!run("craps --rolls -", played).err.contains("disagree"));
    for echo in ["4\nSeed value? ", "Seed value?\n4\n", "354\r\nSeed value? 354\r\n"] {
        let replayed = report("craps --rolls -", RIGHT.replace("Seed value? 4\n", echo));
        assert_eq!((&replayed["rolls"], &replayed["warnings"]), (&json!(5), &json!([])));
    }
    let bare = "Roll: 3 + 4 = 7\nRoll: 3 + 4 = 7";
    for transcript in [&RIGHT.repeat(3), &RIGHT.replace('\n', " "), bare, &story] {
        assert_eq!(run("craps --rolls -", transcript).err, "");
    }
}

#[test]
fn each_pair_of_a_league_is_its_duel() {
    let league = report("league 6 8 d6 loaded:6 2d4 --rounds 1000 --seed 6", "");
    let pairs = league["pairs"].as_array().unwrap();
    assert_eq!(pairs.len(), 10);
    for pair in pairs {
        let dice =
            format!("--p1 {} --p2 {}", pair["p1"].as_str().unwrap(), pair["p2"].as_str().unwrap());
        assert_eq!(pair["round"], report(&format!("odds duel {dice}"), "")["round"]);
        let duel = report(&format!("duel {dice} --rounds 1000 --seed 6"), "");
        let score = format!("{},{},{}", duel["wins"]["p1"], duel["wins"]["p2"], duel["ties"]);
        let scored = report(&format!("odds duel {dice} --score {score}"), "");
        for key in ["wins", "ties", "expected", "p_value"] {
            assert_eq!([&pair[key], &scored["score"][key]], [&duel[key]; 2], "{key} of {dice}");
        }
    }
    let least = pairs.iter().map(|pair| pair["p_value"].as_f64().unwrap()).fold(0.1, f64::min);
    assert!((league["p_value"].as_f64().unwrap() - 10.0 * least).abs() < 1e-12);
}

#[test]
fn a_league_finds_circles_and_doubts_a_generator_that_is_not_sound() {
    let circles = |dice: &str| report(&format!("league {dice}"), "")["circles"].clone();
    let spellings = report(&format!("league {EFRON}"), "")["dice"]
        .as_array()
        .unwrap()
        .iter()
        .map(|die| die["spelling"].clone())
        .collect::<Value>();
    assert_eq!(circles(EFRON), json!([spellings]));
    assert_eq!(circles("6 8 loaded:6"), json!([]));
    // Its 32,768 values do not share out evenly over 20,000 faces.
    let said = text("league 20000 10000 --rounds 10000 --seed 1 --rng msvc", "");
    assert!(said.contains("The results are surprising"), "{said}");

    let many: Vec<String> = (1..=33).map(|sides| sides.to_string()).collect();
    assert_refused(&format!("league {}", many.join(" ")), "", &["32 rolls"]);
    assert_refused("league 6 8 --seed 1", "", &["--rounds"]);
    assert_refused("league 6 8 --rounds 1e15", "", &["10^15"]);
}

#[test]
fn a_score_is_read_whole_or_refused() {
    let score =
        |flags: &str| report(&format!("odds duel --p1 6 --p2 6 {flags}"), "")["score"].clone();
    assert_eq!(score("--score 400,430 --rounds 1000"), score("--score 400,430,170"));
    assert!(score("--score 500,500,0")["p_value"].as_f64().unwrap() < 1e-40);
    assert_eq!(score("--score 500,500 --ties reroll")["p_value"], 1.0);
    for (flags, part) in [
        ("--score 400,430", "the ties"),
        ("--score 1,000,2,000", "no commas"),
        ("--score 1,000,500", "no commas"),
        ("--score 5,5,1 --first-to 5", "only one"),
        ("--score 3,5,1 --first-to 9", "only one"),
        ("--score -1,2,3", "--score"),
        ("--score 0,0,0", "between 1"),
        ("--score 600,600 --rounds 1000", "1,200"),
        ("--score 1,2,3 --ties p1", "no round is tied"),
    ] {
        assert_refused(&format!("odds duel --p1 6 --p2 6 {flags}"), "", &[part]);
    }
}

#[test]
fn a_score_is_set_beside_fair_dice_whatever_the_weights() {
    for (flags, towards, verdict) in [
        ("--p2 6 --loaded p2 --score 350,480,170", json!("p2"), "the loaded player"),
        ("--p2 weights:1,1,1,1,1,9 --score 350,480,170", json!("p2"), "the loaded player"),
        ("--p2 6 --loaded p1 --score 350,480,170", json!("p2"), "the wrong way"),
        ("--p2 6 --score 480,350,170", json!("p1"), "if your program loads"),
        ("--p2 6 --loaded p2 --score 410,420,170", Value::Null, "is what fair dice would give"),
        // A fair d8 wins this often against a d6.
        ("--p2 8 --loaded p2 --score 305,571,124", Value::Null, "is what fair dice would give"),
        ("--p2 6 --loaded p2 --score 500,500,0", Value::Null, "how the ties are counted"),
        ("--p2 6 --loaded p2 --score 0,0,1", Value::Null, "is what fair dice would give"),
    ] {
        let words = format!("odds duel --p1 6 {flags}");
        assert_eq!(report(&words, "")["against_fair"]["skewed_towards"], towards, "{flags}");
        assert!(text(&words, "").replace('\n', " ").contains(verdict), "{flags}");
    }
    // Of 2^10 ways for ten rounds to go, 11 give one player nine or more.
    let fair = &report("odds duel --p1 loaded:6 --p2 6 --score 9,1,2", "")["against_fair"];
    assert!((fair["skew_p_value"].as_f64().unwrap() - 22.0 / 1024.0).abs() < 1e-12);
    assert_eq!(fair["expected"]["ties"], 2.0);
    assert!(report("odds duel --p1 2d6 --p2 6 --score 9,1,2", "")["against_fair"].is_null());
}
