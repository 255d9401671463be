//! Flags that many commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dice_app::input::{Seeding, Sweep};
use dice_core::Generator;

use crate::output::Format;

/// How dice are spelled, for the help of each command that takes one.
macro_rules! help_with_dice {
    ($examples:literal) => {
        concat!(
            "A DIE is one of:
  6 or d6              fair, faces 1 to 6
  loaded:8             face k has weight k
  weights:1,1,1,1,1,2  faces 1 to N with these weights
  faces:0,0,4,4,4,4    equally likely sides with these numbers

",
            $examples
        )
    };
}
pub(super) use help_with_dice;

/// The same for a command that also takes an expression.
macro_rules! help_with_rolls {
    ($examples:literal) => {
        concat!(
            "A ROLL is a die, or an expression. In a shell, put one in single quotes.
  6 or d6              fair, faces 1 to 6
  loaded:8             face k has weight k
  weights:1,1,1,1,1,2  faces 1 to N with these weights
  faces:0,0,4,4,4,4    equally likely sides with these numbers
  3d6, d%, 4dF         sums; 3d(loaded:6) takes any die above
  'max(d8, d6) * 2'    + - * / min max; / rounds down
  4d6kh3, 4d6dl1       keep or drop the highest or lowest: kh kl dh dl
  '2d6ro<=2', 3d6rr1   reroll once, or until it is something else
  'd6!', '5d10!!kh3'   the top face is rolled again and added
  '8d6cs>=5'           how many dice show that
  'r = d20; r + r'     a name is one roll, however often it is used
  'if d20 >= 15 then \"hit\" else \"miss\"'   with and, or, not; labels or numbers
  'highest(5d6, 2)'    also lowest sum count pool repeat sets straight
  '2d6 named \"sword\"'  a name for its column and legend

",
            $examples
        )
    };
}
pub(super) use help_with_rolls;

/// Takes one of these names, in any case.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|typed| {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&typed));
        chosen.map(|&(_, value)| value).ok_or("there is no such choice")
    })
}

#[derive(Args)]
pub(super) struct NamesFlag {
    /// Changes a name that a roll binds to a plain number, as in `n = 3; (n)d6`
    #[arg(long, value_name = "NAME=N")]
    pub(super) set: Vec<Sweep>,
}

#[derive(Args)]
pub(super) struct SweepFlag {
    /// Changes a name that a roll binds to a plain number; each value makes a roll of its own
    #[arg(long, value_name = "NAME=V[,V...]|A..B")]
    pub(super) set: Vec<Sweep>,
}

#[derive(Args)]
pub(super) struct FormatFlag {
    /// Text, one JSON report, a JSON event on each line, or the main table as CSV
    #[arg(long, value_enum, default_value_t, ignore_case = true, display_order = 900)]
    pub(super) format: Format,
}

// For a game, which has no main table.
#[derive(Args)]
pub(super) struct GameFormatFlag {
    /// Text, one JSON report, or a JSON event on each line
    #[arg(long, default_value = "text", ignore_case = true, display_order = 900, value_parser = one_of(GAME_FORMATS))]
    pub(super) format: Format,
}

const GAME_FORMATS: &[(&str, Format)] =
    &[("text", Format::Text), ("json", Format::Json), ("jsonl", Format::Jsonl)];

// The flags of every command that rolls dice.
#[derive(Args)]
pub(super) struct SeedFlags {
    /// Repeats a run [default: a fresh seed, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// The generator; the last three are rand(), and also go by windows, mac and linux
    #[arg(long, default_value = "chacha8", ignore_case = true, value_parser = generator())]
    rng: Generator,
}

impl From<SeedFlags> for Seeding {
    fn from(SeedFlags { seed, rng }: SeedFlags) -> Self {
        Self { seed, rng }
    }
}

#[derive(Args)]
pub(super) struct ThreadsFlag {
    /// Threads for a bulk run, which never change its result [default and most: one for each core]
    #[arg(id = "threads", long = "threads", value_name = "N", value_parser = threads)]
    pub(super) most: Option<u16>,
}

pub(super) fn generator() -> impl TypedValueParser<Value = Generator> {
    let named =
        |generator: &Generator| PossibleValue::new(generator.name()).aliases(generator.aliases());
    PossibleValuesParser::new(Generator::ALL.iter().map(named))
        .try_map(|name| name.parse::<Generator>())
}

fn threads(text: &str) -> Result<u16, &'static str> {
    let threads = text.parse().ok().filter(|threads| (1..=1024).contains(threads));
    threads.ok_or("threads are a whole number from 1 to 1024")
}

#[derive(Args)]
pub(super) struct PlotFlag {
    /// Also draws a chart
    #[arg(id = "plot", long = "plot", value_name = "FILE.svg", value_parser = svg_path)]
    pub(super) file: Option<PathBuf>,
}

fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg =
        Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    is_svg.then(|| text.into()).ok_or("a chart's file name ends in .svg")
}
