//! The page's messages, answered without a browser.

use std::io::{self, Read};

use dice_web::{Browser, Desk};
use serde_json::{Value, json};

/// A browser with one file.
struct Holding<'a>(&'a str);

impl Browser for Holding<'_> {
    fn read(&self, _: usize, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.0.as_bytes()[offset as usize..]).read(buffer)
    }

    fn progress(&self, _: f64) {}
}

fn desk() -> Desk {
    Desk::new(250_000_000)
}

fn send(desk: &mut Desk, message: Value, file: &str) -> Value {
    serde_json::from_str(&desk.ask(&message.to_string(), &Holding(file)).unwrap()).unwrap()
}

fn ask(request: Value) -> Value {
    send(&mut desk(), json!({ "request": request }), "")
}

fn play(desk: &mut Desk, house: Value, orders: &[&str]) -> Value {
    let request = json!({ "command": "play", "house": house, "seeding": { "seed": "6" } });
    send(desk, json!({ "request": request, "orders": orders }), "")
}

fn stakes(game: &Value) -> Vec<String> {
    let stacks = game["scene"]["stacks"].as_array().unwrap().iter();
    let staked =
        |stack: &Value| Some(format!("{} {}", stack["spot"].as_str()?, stack["stake"].as_str()?));
    stacks.filter_map(staked).collect()
}

#[test]
fn a_bad_value_is_blamed_on_its_field() {
    let limits = json!({ "bankroll": "lots" });
    let reply = ask(json!({ "command": "table", "strategies": ["pass"], "limits": limits }));
    assert_eq!([&reply["reply"], &reply["culprits"]], [&json!("refusal"), &json!(["bankroll"])]);
}

#[test]
fn a_bad_roll_has_its_place_and_its_fixes_and_is_never_taken_for_half_of_one() {
    let problem = &ask(json!({ "command": "odds roll", "rolls": ["d6", "2d6ro<2"] }))["problem"];
    assert_eq!([&problem["roll"], &problem["place"]["column"]], [1, 3]);
    assert_eq!(problem["rewrites"], json!(["2d6ro1", "2d6ro<=2"]));
    let unfinished = ask(json!({ "command": "odds roll", "rolls": ["3d6+", "d20"] }));
    assert_eq!(unfinished["problem"]["message"], json!(["a number, dice or ( is missing"]));
}

#[test]
fn each_spread_of_a_roll_has_its_exact_fractions() {
    let view = &ask(json!({ "command": "odds roll", "rolls": ["2d6", "d4"], "at_least": ["10"] }))
        ["view"]["totals"];
    let five = view["totals"].as_array().unwrap().iter().position(|total| total == "5").unwrap();
    let fractions = ["exactly", "at_least", "at_most"]
        .map(|spread| &view[spread]["columns"][0][five]["fraction"]);
    assert_eq!(fractions, ["1/9", "5/6", "5/18"]);
    assert_eq!(view["at_most"]["columns"][1][five], json!({ "percent": "100%", "fraction": "" }));
    assert_eq!(
        view["summaries"][0]["targets"],
        json!([["10 or more", { "percent": "16.67%", "fraction": "1/6" }]])
    );
}

#[test]
fn a_league_is_a_grid_of_the_rows_chances() {
    let rows = &ask(json!({ "command": "league", "rolls": ["6", "8"] }))["view"]["rows"];
    assert_eq!(rows[0][1], json!({ "wins": "31.25%", "is_favourite": false }));
    assert_eq!(rows[1][0], json!({ "wins": "56.25%", "is_favourite": true }));
}

#[test]
fn solved_and_played_headlines_are_of_the_same_hour() {
    let [solved, played] = ["odds table", "table"].map(|command| {
        let limits = json!({ "bankroll": "300", "hours": "8" });
        let mut request =
            json!({ "command": command, "strategies": ["martingale"], "limits": limits });
        if command == "table" {
            request["seeding"] = json!({ "seed": "1" });
        }
        let cost = &ask(request)["view"]["strategies"][0]["cost_per_hour"];
        cost.as_str().unwrap()[1..].parse::<f64>().unwrap()
    });
    assert!((solved - 12.0).abs() < 0.1 && (played - solved).abs() < 0.2, "{solved} {played}");
}

#[test]
fn a_long_report_is_abridged_but_its_download_is_whole() {
    let log: String = (0..4_000).map(|row| format!("die{},{}\n", row % 400, row % 6 + 1)).collect();
    let request = json!({ "command": "audit", "file": "log", "by": ["who"], "column": ["roll"], "die": "d6" });
    let mut desk = desk();
    let reply = send(&mut desk, json!({ "request": request }), &format!("who,roll\n{log}"));
    assert_eq!(reply["is_abridged"], true);
    let report: Value = serde_json::from_slice(&desk.download("json").unwrap()).unwrap();
    assert_eq!(report["dice"].as_array().unwrap().len(), 400);
}

#[test]
fn a_chip_adds_to_a_bet_as_a_dealer_would_take_it() {
    let after = |house: Value, orders: &[&str]| stakes(&play(&mut desk(), house, orders));
    assert_eq!(after(json!({}), &["chip 5 on field", "chip 1 on field"]), ["field $6"]);
    assert_eq!(after(json!({}), &["chip 25 on place 6", "chip 5 on place 6"]), ["place 6 $36"]);
    let at_15 = ["chip 5 on pass", "chip 5 on place 8", "chip 1 on hard 8"];
    assert_eq!(after(json!({ "minimum": "15" }), &at_15), ["pass $15", "place 8 $18", "hard 8 $1"]);
    let odds =
        ["pass 10", "roll 2-2", "chip 25 on odds 4", "chip 25 on odds 4", "chip 5 on odds 4"];
    assert_eq!(after(json!({}), &odds), ["pass $10", "odds 4 $30"]);
    assert_eq!(after(json!({}), &["chip 5 on odds 4", "chip 0 on field"]), [""; 0]);
}

#[test]
fn a_game_is_the_same_however_its_orders_came() {
    let orders = ["pass 10", "roll", "field 5", "nonsense", "roll", "roll"];
    let mut stepwise = desk();
    play(&mut stepwise, json!({}), &["pass 10", "roll", "roll", "roll", "field 1"]);
    play(&mut stepwise, json!({ "minimum": "5" }), &orders[..2]);
    let refused = play(&mut stepwise, json!({}), &orders[..4]);
    assert_eq!([&refused["was_refused"], &refused["undone"]], [&json!(true), &json!(2)]);
    play(&mut stepwise, json!({}), &["pass 10", "roll", "roll"]);
    let mut whole = desk();
    assert_eq!(play(&mut stepwise, json!({}), &orders), play(&mut whole, json!({}), &orders));
    assert_eq!(stepwise.download("jsonl").unwrap(), whole.download("jsonl").unwrap());
}

fn reopened(orders: &[&str]) -> Value {
    let mut desk = desk();
    play(&mut desk, json!({ "chip": "0.25" }), orders);
    let log = String::from_utf8(desk.download("jsonl").unwrap()).unwrap();
    send(&mut desk, json!({ "request": { "command": "play" }, "reopens": true }), &log)
}

#[test]
fn a_saved_game_is_rebuilt_order_for_order_or_refused() {
    let orders = "pass 10.50;dont-pass 10;buy 4 20;all 1;roll 2-3;dont-pass 5;dont-come 10;odds 5 20;put 6 10;\
        roll 4-5;dont-come 9 5;dont-odds 9 15;down buy 4;roll 6;down dont-come 9;roll;roll";
    let orders: Vec<&str> = orders.split(';').collect();
    let rebuilt = reopened(&orders);
    let rebuilt = rebuilt["orders"].as_array().unwrap().iter().map(|order| order.as_str().unwrap());
    assert_eq!(rebuilt.filter(|&order| order != "down dont-odds 9").collect::<Vec<_>>(), orders);

    let called_off = reopened(&["roll 2-2", "place 6 12", "off", "roll 3-3"]);
    assert!(called_off["problem"]["message"][0].as_str().unwrap().contains("called off"));
}

#[test]
fn counts_may_have_spaces_between_them_but_no_commas_within() {
    let audit = |counts: &str| ask(json!({ "command": "audit", "counts": counts }));
    assert_eq!(audit("110 95\t120,\n100 , 9,8,")["doc"], audit("110,95,120,100,9,8")["doc"]);
    assert_eq!(audit("1,110 1,205 995")["culprits"], json!(["counts"]));
}

/// Leads a crew of three as the page does, and gives the last reply and the number of long runs.
fn ask_a_crew(request: &Value) -> (Value, usize) {
    let mut done: Vec<Vec<Value>> = Vec::new();
    loop {
        let ask_for = |part: Option<u64>| {
            let crew = json!({ "size": 3, "part": part, "done": done });
            send(&mut desk(), json!({ "request": request, "crew": crew }), "")
        };
        let reply = ask_for(None);
        if reply["reply"] != "pause" {
            return (reply, done.len());
        }
        let parts = [0, 1, 2].map(|part| ask_for(Some(part)));
        if let Some(failed) = parts.iter().find(|part| part["at"] != "part") {
            return (failed.clone(), done.len());
        }
        done.push(parts.iter().map(|part| part["result"].clone()).collect());
    }
}

#[test]
fn a_crew_gives_the_answer_of_one_worker() {
    let table = |strategies: Value| {
        let limits = json!({ "bankroll": "30", "max_rolls": "1000" });
        json!({ "command": "table", "strategies": strategies, "sessions": "10000", "limits": limits, "chart": true })
    };
    let request = table(json!(["pass-odds", "martingale"]));
    let (answer, runs) = ask_a_crew(&request);
    assert!(answer["reply"] == "answer" && runs >= 2, "{runs}: {answer}");
    assert_eq!(answer, ask(request));

    let text = "[[bet]]\non = 'field'\namount = '5 / (7 - shooter_rolls) + 10'";
    let failing = table(json!([{ "name": "mine", "file": { "name": "mine.toml", "text": text } }]));
    assert_eq!(ask_a_crew(&failing).0["at"], "failure");
}
