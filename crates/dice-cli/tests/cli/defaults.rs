//! What the table concludes when nothing is asked but the question.

use std::fs;

use serde_json::Value;

use crate::{assert_refused, command, finish, objects, report, run, text};

const STAKE: &str = "[[bet]]\non = ['place 6', 'place 8']\namount = 15";

fn in_one_line(shown: &str) -> String {
    shown.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn width(estimate: &Value) -> f64 {
    estimate["high"].as_f64().unwrap() - estimate["low"].as_f64().unwrap()
}

#[test]
fn the_verdict_goes_by_the_hour_and_gives_the_risk_of_ruin() {
    let shown = text("table pass martingale - --bankroll 300 --hours 8 --seed 1", "");
    let shown = in_one_line(&shown);
    let verdict = "pass costs least for an hour's play: $4.20, against $11.99 for martingale";
    assert!(shown.contains(verdict), "{shown}");
    assert!(
        shown.contains("The risk of ruin is 7.29% for pass, and 91.69% for martingale"),
        "{shown}"
    );
}

#[test]
fn text_has_one_profit_and_json_has_both() {
    for words in ["table pass --sessions 9", "table pass --sessions 1", "odds table pass"] {
        let shown = text(words, "");
        let is_profit = |line: &&str| {
            ["Expected", "Mean profit", "Profit  "]
                .iter()
                .any(|label| line.trim().starts_with(label))
        };
        assert_eq!(shown.lines().filter(is_profit).count(), 1, "{shown}");
        let json = report(words, "").to_string();
        assert!(json.contains("expected_profit_cents") && json.contains("mean_profit_cents"));
    }
}

#[test]
fn the_loss_per_dollar_ranks_the_line_bets_by_their_edges() {
    let shown = in_one_line(&text("table pass dont-pass --seed 1", ""));
    assert!(shown.contains("Loss per $1 staked $0.01414 $0.01364"), "{shown}");
}

#[test]
fn the_expected_profit_is_never_less_sure_than_the_mean() {
    let doubling = text("table --print martingale", "").replace("512", "1000000");
    let played = |words: &str| {
        report(&format!("table {words} --seed 1"), &doubling)["strategies"][0].clone()
    };
    // Every session is ruined, sooner or later.
    let ruined = played("pass --bankroll 20 --max-rolls 1e7 --sessions 200");
    assert_eq!(ruined["expected_profit_cents"]["value"], -2000.0);
    // Every session that is played wins $10, and the rare ruin that outweighs them is missed.
    let lucky = played("- --bankroll 1e8 --win-goal 10 --sessions 200");
    assert_eq!(lucky["mean_profit_cents"]["value"], 1000.0);
    assert!(lucky["expected_profit_cents"]["value"].as_f64() < Some(0.0), "{lucky}");
    for strategy in [ruined, lucky, played("dont-pass --stop-loss 10 --max-rolls 9000")] {
        let widths =
            ["expected_profit_cents", "mean_profit_cents"].map(|key| width(&strategy[key]));
        assert!(widths[0] <= widths[1] + 1e-9, "{strategy}");
    }
}

#[test]
fn sessions_that_all_missed_a_rare_win_do_not_promise_a_small_loss() {
    let long_shots = "[[bet]]\non = ['hop 1-1', 'fire']\namount = 10";
    let played = (1..=20).map(|seed| {
        let words = format!("table - --bankroll 30 --sessions 10 --seed {seed}");
        report(&words, long_shots)["strategies"][0].clone()
    });
    let all_ruined: Vec<_> = played.filter(|played| played["ended"]["ruin"] == 10).collect();
    assert!(!all_ruined.is_empty());
    for played in all_ruined {
        assert!(played["expected_profit_cents"]["low"].as_f64() <= Some(-2500.0), "{played}");
    }
}

#[test]
fn house_flags_go_before_the_file_and_the_rules_in_force_are_recorded() {
    let flags = "--house house.toml --minimum 15 --maximum 200 --odds 10x --chip 5";
    for words in ["odds craps", "odds table pass --max-rolls 2", "table pass --sessions 2", "play"]
    {
        let recorded =
            report(&format!("{words} {flags}"), "")["house"].as_str().unwrap().to_owned();
        let start =
            "minimum = 15\nmaximum = 200\nodds = [10, 10, 10, 10, 10, 10]\nchip = 5\nbar = 2\n";
        assert!(recorded.contains(start), "{recorded}");
        assert_eq!(
            objects(&text(&format!("{words} {flags} --format jsonl"), ""))[0]["house"],
            recorded
        );
        assert_eq!(report("odds craps --house -", &recorded)["house"], recorded);
    }
    assert!(report("odds craps", "")["house"].as_str().unwrap().contains("chip = 1\n"));
    assert_refused("odds craps --house house.toml --minimum 60", "", &["--minimum", "maximum"]);
    assert_refused("odds craps --odds 3-4", "", &["--odds", "3-4-5"]);
    assert_refused("table pass --set base=5 --minimum 15", "", &["--set", "minimum of $15"]);
}

#[test]
fn the_default_table_pays_in_dollars() {
    for (flags, cost) in [("", "-$19.55"), ("--chip 0.01", "-$9.77")] {
        let shown = in_one_line(&text(&format!("odds table - --max-rolls 2 {flags}"), STAKE));
        assert!(shown.contains(&format!("Profit per hour {cost}")), "{shown}");
    }
}

#[test]
fn a_win_goal_lifts_only_the_default_roll_limit_and_only_where_sessions_end() {
    let goal = "--bankroll 100 --win-goal 100";
    for words in ["table - --sessions 5", "odds table -"] {
        let limit = |flags: &str, when: &str| {
            let file = format!("[[bet]]\non = 'pass'\namount = 10\nwhen = '{when}'");
            let answer = report(&format!("{words} {flags}"), file);
            (answer["open_ended"] == false).then(|| answer["max_rolls"].as_u64().unwrap())
        };
        assert_eq!(limit(goal, "always"), None);
        assert_eq!(limit(&format!("{goal} --max-rolls 200"), "always"), Some(200));
        assert_eq!(limit(&format!("{goal} --hours 1"), "always"), Some(100));
        assert_eq!(limit(goal, "rolls * 1 < 2"), Some(200));
        assert_eq!(limit("--bankroll 1e8 --win-goal 1e8", "always"), Some(200));
    }
    assert!(run("table pass --bankroll 1e8 --win-goal 1e8", "").err.contains("200 rolls stays"));
}

#[test]
fn a_name_that_is_both_built_in_and_a_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pass"), STAKE).unwrap();
    let run = |words: &str| finish(command(words).current_dir(&folder), "");
    for words in ["table pass", "odds table pass", "play --coach pass"] {
        let ran = run(words);
        assert!(ran.code == 2 && ran.err.contains("./pass"), "{ran:?}");
    }
    assert_eq!(run("table ./pass --sessions 2").code, 0);
}

#[test]
fn a_sweep_of_a_long_file_is_refused_before_it_is_read_again() {
    let file = format!("settings.base = 1\n{STAKE}\n#{}", "-".repeat(270_000));
    let values: Vec<String> = (1..=1000).map(|value| value.to_string()).collect();
    let words = format!("table - --max-rolls 1 --set base={}", values.join(","));
    assert_refused(&words, &file, &["4 MiB", "fewer values"]);
}
