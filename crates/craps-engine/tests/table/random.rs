//! Random strategy files, houses and dice, for property tests.

use craps_engine::table::Bet;
use dice_core::AnyDie;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

/// The bets that strategies are mostly made of, and those that interact.
const COMMON: &[&str] = &[
    "pass",
    "come",
    "dont-pass",
    "dont-come",
    "put 6",
    "odds 6",
    "odds 4",
    "dont-odds 8",
    "place 6",
    "place 8",
    "buy 4",
    "lay 10",
    "field",
    "hard 8",
    "small",
    "fire",
];

/// A line of a file, which is there with this chance.
pub(crate) fn key(
    name: &'static str,
    chance: f64,
    value: impl Strategy<Value = String> + 'static,
) -> BoxedStrategy<String> {
    let line = move |value: Option<String>| {
        value.map_or(String::new(), |value| format!("{name} = {value}\n"))
    };
    weighted(chance, value).prop_map(line).boxed()
}

pub(crate) fn one_of(values: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(values).prop_map(String::from)
}

fn amount() -> impl Strategy<Value = String> {
    one_of(&["0", "5", "5", "6", "10", "12.5", "25", "60"])
}

fn section(bets: Vec<Bet>) -> impl Strategy<Value = String> + use<> {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    let step = || prop_oneof![amount(), prop::collection::vec(amount(), bets.len()).prop_map(list)];
    let amounts = prop_oneof![
        step().prop_map(|amount| format!("amount = {amount}\n")),
        prop::collection::vec(step(), 2..5)
            .prop_map(move |steps| format!("steps = {}\n", list(steps))),
    ];
    let takes_odds = |bet: &Bet| {
        matches!(bet, Bet::Pass | Bet::Come | Bet::DontPass | Bet::DontCome | Bet::Put(_))
    };
    let odds = match bets.iter().any(takes_odds) {
        true => {
            one_of(&["", "odds = 'max'\n", "odds = 1.5\n", "odds = 10\n", "odds_win = 2\n"]).boxed()
        }
        false => Just(String::new()).boxed(),
    };
    let moves = || one_of(&["1", "2", "-1", "'reset'"]);
    let keys = vec![
        amounts.boxed(),
        odds,
        key("working", 0.3, one_of(&["true", "false"])),
        key("when", 0.3, one_of(&["'point'", "'come-out'"])),
        key("skip", 0.3, one_of(&["'point'", "'covered'"])),
        key("max", 0.3, one_of(&["1", "2", "3"])),
        key("per_shooter", 0.2, one_of(&["1", "3"])),
        key("win", 0.6, moves()),
        key("lose", 0.6, moves()),
        key("seven_out", 0.3, moves()),
        key("end", 0.3, one_of(&["'reset'"])),
        key("each", 0.3, one_of(&["true"])),
    ];
    let names = list(bets.iter().map(|bet| format!("'{bet}'")).collect());
    keys.prop_map(move |keys| format!("[[bet]]\non = {names}\n{}", keys.concat()))
}

pub(crate) fn strategy_file() -> impl Strategy<Value = String> {
    let bet = prop_oneof![
        5 => select(COMMON).prop_map(|name| name.parse::<Bet>().unwrap()),
        1 => select(Bet::every().collect::<Vec<_>>()),
    ];
    let sections = prop::collection::vec(prop::collection::vec(bet, 1..4), 1..5);
    sections.prop_flat_map(|mut sections| {
        let mut named = std::collections::HashSet::new();
        sections.iter_mut().for_each(|bets| bets.retain(|&bet| named.insert(bet)));
        sections.retain(|bets| !bets.is_empty());
        sections.into_iter().map(section).collect::<Vec<_>>().prop_map(|sections| sections.concat())
    })
}

pub(crate) fn house_file() -> impl Strategy<Value = String> {
    vec![
        key("minimum", 0.3, one_of(&["5"])),
        key("maximum", 0.3, one_of(&["10", "30"])),
        key("odds", 0.4, one_of(&["0", "1", "2.5", "100"])),
        key("chip", 0.4, one_of(&["0.25", "1", "5"])),
        key("bar", 0.2, one_of(&["2"])),
        key("vig.paid", 0.4, one_of(&["'on-win'"])),
        key("vig.minimum", 0.3, one_of(&["1", "8"])),
        key("come_out.hardways", 0.3, one_of(&["false"])),
        key("come_out.lays", 0.3, one_of(&["false"])),
        key("pays.field", 0.3, one_of(&["{ 12 = 3, 5 = 0 }"])),
    ]
    .prop_map(|keys| keys.concat())
}

pub(crate) fn die() -> impl Strategy<Value = AnyDie> {
    select(&["6", "6", "loaded:6", "weights:3,0,1,4,1,2", "faces:2,3,3,4"][..])
        .prop_map(|spelling| spelling.parse().unwrap())
}
