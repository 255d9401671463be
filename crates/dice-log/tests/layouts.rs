//! The one rule, on random rolls in random layouts: the right counts or a message, and never other
//! counts in silence.

use std::collections::BTreeMap;

use dice_log::{DiceLog, Options, ThrowLog};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const NAMES: &[&str] = &[
    "Ann",
    "Max",
    "Min",
    "Total",
    "Count",
    "Mean",
    "Sum",
    "NA",
    "Roll",
    "Die 1",
    "O'Neil, B",
    "No. 7",
];
const ONE_DIE: &[&str] = &["Roll", "result", "VALUE", "Face", "d6", "Wurf", "Blue", "David", "Die"];
const TWO_DICE: &[[&str; 2]] = &[["Die 1", "Die 2"], ["Red", "White"], ["Max", "Min"], ["A", "B"]];

/// A column that holds no rolls, with its heading.
#[derive(Clone, Debug)]
enum Beside {
    Index(&'static str),
    RisingId(&'static str),
    CyclingId(&'static str),
    RandomId(&'static str),
    Names(&'static str),
    Dates,
    Notes,
}

#[derive(Clone, Debug)]
struct Sheet {
    dice: Vec<&'static str>,
    before: Vec<Beside>,
    after: Option<Beside>,
    has_header: bool,
    title: Option<&'static str>,
    footers: Vec<&'static str>,
    delimiter: char,
    line_end: &'static str,
    quotes_all: bool,
    /// For each row: two faces, and a number for its other columns to draw on.
    rows: Vec<(i64, i64, usize)>,
}

fn beside() -> impl Strategy<Value = Beside> {
    prop_oneof![
        select(&["", "#", "No", "id", "Nr.", "Zeile", "Trial", "n"][..]).prop_map(Beside::Index),
        select(&["gameid", "Game", "session_id", "Spiel", "level"][..]).prop_map(Beside::RisingId),
        select(&["playerid", "seat", "Player", "userID"][..]).prop_map(Beside::CyclingId),
        select(&["ticket", "user_id", "table", "ref"][..]).prop_map(Beside::RandomId),
        select(&["Shooter", "who", "Name", ""][..]).prop_map(Beside::Names),
        Just(Beside::Dates),
        Just(Beside::Notes),
    ]
}

prop_compose! {
    fn sheet()(
        dice in prop_oneof![select(ONE_DIE).prop_map(|name| vec![name]), select(TWO_DICE).prop_map(Vec::from)],
        before in prop::collection::vec(beside(), 0..3),
        after in weighted(0.3, beside()),
        has_header in prop::bool::weighted(0.85),
        title in weighted(0.25, select(&["My dice, May 2024", "100 rolls", "# 3 4", "Session 3"][..])),
        footers in prop::sample::subsequence(&["Total", "Average", "Max", "Min", "Count"][..], 0..3),
        delimiter in select(&[',', ',', ';', '\t'][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        quotes_all in prop::bool::weighted(0.2),
        rows in prop::collection::vec((1..=6_i64, 1..=6_i64, 0..10_000_usize), 14..70),
    ) -> Sheet {
        Sheet { dice, before, after, has_header, title, footers, delimiter, line_end, quotes_all, rows }
    }
}

impl Beside {
    fn heading(&self) -> &'static str {
        match *self {
            Self::Index(name)
            | Self::RisingId(name)
            | Self::CyclingId(name)
            | Self::RandomId(name)
            | Self::Names(name) => name,
            Self::Dates => "Date",
            Self::Notes => "Notes",
        }
    }

    fn cell(&self, row: usize, random: usize) -> String {
        match self {
            Self::Index(_) => (row + 1).to_string(),
            Self::RisingId(_) => (row / 9 + 1).to_string(),
            Self::CyclingId(_) => (row % 4 + 1).to_string(),
            Self::RandomId(_) => (random + 1000).to_string(),
            Self::Names(_) => NAMES[random % NAMES.len()].into(),
            Self::Dates => format!("2024-05-{:02}", row / 3 + 1),
            Self::Notes => ["", "", "", "cocked", "2nd try", "total fluke"][random % 6].into(),
        }
    }
}

impl Sheet {
    fn faces(&self, die: usize) -> Vec<i64> {
        self.rows.iter().map(|&(first, second, _)| [first, second][die]).collect()
    }

    fn text(&self) -> String {
        let line = |beside: &dyn Fn(usize, &Beside) -> String, die: &dyn Fn(usize) -> String| {
            let before =
                self.before.iter().enumerate().map(|(place, column)| beside(place, column));
            let cells = before
                .chain((0..self.dice.len()).map(die))
                .chain(self.after.iter().map(|column| beside(9, column)));
            let quote = |cell: String| {
                if self.quotes_all || cell.contains(self.delimiter) {
                    format!("\"{cell}\"")
                } else {
                    cell
                }
            };
            cells.map(quote).collect::<Vec<_>>().join(&self.delimiter.to_string())
        };
        let mut lines: Vec<String> = self.title.iter().map(|title| title.to_string()).collect();
        if self.has_header {
            lines.push(line(&|_, column| column.heading().into(), &|die| self.dice[die].into()));
        }
        for (row, &(first, second, random)) in self.rows.iter().enumerate() {
            lines.push(line(&|_, column| column.cell(row, random), &|die| {
                [first, second][die].to_string()
            }));
        }
        for &footer in self.footers.iter().filter(|_| !self.before.is_empty()) {
            let figure = |die: usize| {
                let (faces, sum) = (self.faces(die), self.faces(die).iter().sum::<i64>());
                match footer {
                    "Total" => sum.to_string(),
                    "Average" => format!("{:.2}", sum as f64 / faces.len() as f64),
                    "Count" => faces.len().to_string(),
                    "Max" => faces.iter().max().unwrap().to_string(),
                    _ => faces.iter().min().unwrap().to_string(),
                }
            };
            lines.push(line(
                &|place, _| if place == 0 { footer.into() } else { String::new() },
                &figure,
            ));
        }
        lines.join(self.line_end)
    }
}

/// Each die's faces, unless there was a message. A warning about labels says nothing of the counts,
/// so it is not let off.
fn read_dice(text: &str, options: &Options) -> Option<Vec<Vec<i64>>> {
    let mut dice: BTreeMap<usize, Vec<i64>> = BTreeMap::new();
    let log = DiceLog::open(text.as_bytes(), options).ok()?;
    let read = log.read(Ok, |entry| {
        dice.entry(entry.die)
            .or_default()
            .extend(vec![entry.face; entry.count.unwrap_or(1).min(999) as usize]);
        Ok(())
    });
    let read = read.ok().filter(|read| read.bad.is_empty())?;
    let is_sure = read
        .account
        .ok()?
        .doubts
        .iter()
        .all(|doubt| matches!(doubt, dice_log::Doubt::Labels { .. }));
    is_sure.then(|| dice.into_values().collect())
}

fn read_throws(text: &str) -> Option<Vec<Option<[u8; 2]>>> {
    let (mut log, mut throws) =
        (ThrowLog::to_replay(text.as_bytes(), &Options::default()).ok()?, Vec::new());
    while let Some(throw) = log.next_throw().ok()? {
        throws.push(throw.roll.faces());
    }
    log.account().ok()?.doubts.is_empty().then_some(throws)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn a_log_gives_its_rolls_or_a_message(sheet in sheet()) {
        let text = sheet.text();
        if let Some(dice) = read_dice(&text, &Options::default()) {
            prop_assert_eq!(dice, (0..sheet.dice.len()).map(|die| sheet.faces(die)).collect::<Vec<_>>(), "{:?}", text);
        }
        if let Some(throws) = read_throws(&text).filter(|_| sheet.dice.len() == 2) {
            let expected: Vec<_> = sheet.rows.iter().map(|&(first, second, _)| Some([first as u8, second as u8])).collect();
            prop_assert_eq!(throws, expected, "{:?}", text);
        }
    }

    #[test]
    fn a_tally_gives_its_counts_or_a_message(
        counts in prop::collection::vec(1..60_usize, 6),
        order in Just(vec![1, 2, 3, 4, 5, 6]).prop_shuffle(),
        is_sorted: bool,
        index in weighted(0.5, select(&["", "#", "Zeile"][..])),
        headings in weighted(0.8, select(&["Face,Count", "Var1,Freq", "value,n", "Augen,Anzahl", "Roll,Blue", "Side,Rolls"][..])),
        has_total: bool,
    ) {
        let order = if is_sorted { (1..=6).collect() } else { order };
        let numbered = |number: &dyn ToString| index.map_or(String::new(), |_| number.to_string() + ",");
        let mut text = headings.map_or(String::new(), |headings| numbered(&index.unwrap_or("")) + headings + "\n");
        for (row, face) in (1..).zip(&order) {
            text += &format!("{}{face},{}\n", numbered(&row), counts[face - 1]);
        }
        if has_total {
            text += &format!("{}Total,{}\n", numbered(&""), counts.iter().sum::<usize>());
        }
        if let Some(dice) = read_dice(&text, &Options::default()) {
            let expected: Vec<i64> = order.iter().flat_map(|&face| vec![face as i64; counts[face - 1]]).collect();
            prop_assert_eq!(dice, [expected], "{:?}", text);
        }
    }

    #[test]
    fn no_text_panics_the_reader(text in "([0-9]{1,2}|[-,;\t\n\n\r\" #:+=().]|Roll|Total|Max|face|n|die|é|–|−){0,60}", flags in 0..128_u8) {
        let given = |bit: u8, name: &str| (flags & bit != 0).then(|| name.to_owned());
        let options = Options {
            columns: given(1, "2").into_iter().collect(),
            by: given(2, "1").into_iter().collect(),
            faces: given(4, "3"),
            tally: flags & 8 != 0,
            list: flags & 16 != 0,
            pool: flags & 32 != 0,
            skip_bad: flags & 64 != 0,
            skip: Vec::new(),
        };
        for options in [Options::default(), options] {
            read_dice(&text, &options);
            if let Ok(mut log) = ThrowLog::to_count(text.as_bytes(), &options) {
                while let Ok(Some(throw)) = log.next_throw() {
                    prop_assert!((2..=12).contains(&throw.roll.total()));
                }
            }
        }
    }
}

/// The rule would be easy to keep by refusing everything.
#[test]
fn most_logs_are_read_with_no_message() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let is_read = |_: &u32| {
        read_dice(&sheet().new_tree(&mut runner).unwrap().current().text(), &Options::default())
            .is_some()
    };
    let read = (0..1000).filter(is_read).count();
    assert!(read > 500, "{read}");
}

#[test]
fn echoed_seeds_are_no_rolls_however_long_the_transcript() {
    for start in
        ["Seed value?\n6\n", "6\nSeed value?\n", "6\r\n\r\nSeed value? ", "Seed value? 6\n"]
    {
        let games = format!("{start}Roll: 3 + 4 = 7\nYou rolled 7 or 11 and won!\n").repeat(5000);
        assert!(read_throws(&games) == Some(vec![Some([3, 4]); 5000]), "{start:?}");
    }
    let totals = read_throws("Roll: 3 + 4 = 7\n6\n8\n9\nSeed value?\nRoll: 1 + 1 = 2\n5");
    assert_eq!(totals, Some(vec![Some([3, 4]), None, None, Some([1, 1]), None]));
}
