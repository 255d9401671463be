//! The flags of the commands that play or solve craps.

use dice_app::built_in;
use dice_app::input::{
    Amount, CrapsDice, Hours, HouseChoice, LimitChoice, Minimum, RecordedRolls, RollLimit,
    SixSided, Srr, Sweep, ThrowWeights,
};

use super::prelude::*;
use crate::input::files;

#[derive(Args)]
pub(super) struct CrapsDiceFlags {
    /// The first die, with faces within 1 to 6 [default: d6]
    #[arg(long, value_name = "DIE")]
    die1: Option<SixSided>,
    /// The second die [default: d6]
    #[arg(long, value_name = "DIE")]
    die2: Option<SixSided>,
    /// Sets the dice so that a 7 comes once in R rolls, where fair dice give 6
    #[arg(long, value_name = "R", conflicts_with_all = ["die1", "die2"])]
    srr: Option<Srr>,
    /// Sets the dice by 36 weights: for 1-1, 1-2 and so on to 6-6
    #[arg(long, value_name = "W,W,...", conflicts_with_all = ["die1", "die2", "srr"])]
    throws: Option<ThrowWeights>,
}

impl From<CrapsDiceFlags> for CrapsDice {
    fn from(CrapsDiceFlags { die1, die2, srr, throws }: CrapsDiceFlags) -> Self {
        Self { die1, die2, srr, throws }
    }
}

// Recorded rolls in place of rolled ones.
#[derive(Args)]
pub(super) struct ReplayFlags {
    /// Plays the rolls in a file (- for standard input), such as 3-4 on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "rng", "die1", "die2", "srr", "throws"])]
    pub(super) rolls: Option<PathBuf>,
    /// The sheet to read, if the file is a workbook that has several with numbers
    #[arg(long, value_name = "NAME", requires = "rolls")]
    sheet: Option<String>,
    /// The file's column of rolls, by name or position; twice for a column of each die
    #[arg(long, value_name = "NAME", requires = "rolls")]
    column: Vec<String>,
    /// Passes over a roll whose whole cell is this text; may be repeated
    #[arg(long, value_name = "TEXT", requires = "rolls", allow_hyphen_values = true)]
    skip: Vec<String>,
    /// Passes over every cell that is no throw, and says how many there were
    #[arg(long, requires = "rolls")]
    skip_bad: bool,
}

impl ReplayFlags {
    /// Gives the terminal the log to read, if there is one.
    pub(super) fn open(self, terminal: &mut Terminal, is_told: bool) -> Option<RecordedRolls> {
        // A progress bar would get in the way of events.
        let name = terminal.read_log(self.rolls?, !is_told);
        let Self { sheet, column, skip, skip_bad, .. } = self;
        Some(RecordedRolls { name, sheet, column, skip, skip_bad })
    }
}

#[derive(Args)]
pub(super) struct HouseFlags {
    /// A TOML file of rules or a built-in house, which the flags below override
    #[arg(long, value_name = "FILE|crapless|bubble")]
    pub(super) house: Option<PathBuf>,
    /// The least line, come, box-number or field bet [default: 0]
    #[arg(long, value_name = "DOLLARS")]
    minimum: Option<Minimum>,
    /// The most on any bet but odds [default: no maximum]
    #[arg(long, value_name = "DOLLARS")]
    maximum: Option<Amount>,
    /// The most odds, as a multiple of the flat bet: 2 is double odds [default: 3-4-5]
    #[arg(long, value_name = "X")]
    odds: Option<String>,
    /// The smallest chip; wins are rounded down to it [default: 1]
    #[arg(long, value_name = "DOLLARS")]
    chip: Option<Amount>,
}

impl HouseFlags {
    pub(super) fn read(self) -> Outcome<HouseChoice> {
        let Self { house, minimum, maximum, odds, chip } = self;
        let mut choice = HouseChoice { minimum, maximum, odds, chip, ..HouseChoice::default() };
        let Some(path) = house else { return Ok(choice) };
        let name = path.to_string_lossy();
        if files::names_built_in(&path, "house", built_in::find_house(&name).is_some())? {
            choice.name = Some(name.into());
        } else {
            choice.file = Some(files::read_settings(&path)?);
        }
        Ok(choice)
    }
}

#[derive(Args)]
pub(super) struct SetFlag {
    /// Changes a setting of each strategy that has it; with several values, runs it once for each
    #[arg(long, value_name = "NAME=V[,V...]|A..B")]
    pub(super) set: Vec<Sweep>,
}

#[derive(Args)]
pub(super) struct BankrollFlag {
    /// Dollars at the start of a session [default: 1000]
    #[arg(long, value_name = "DOLLARS")]
    pub(super) bankroll: Option<Amount>,
}

#[derive(Args)]
pub(super) struct LimitFlags {
    #[command(flatten)]
    bankroll: BankrollFlag,
    /// Ends a session after this many rolls; with `none` it lasts as long as the money [default: 200, or none with --win-goal or --shooters]
    #[arg(long, value_name = "N")]
    max_rolls: Option<RollLimit>,
    /// Ends a session at this many seven-outs, and lifts the default roll limit
    #[arg(long, value_name = "N")]
    shooters: Option<Count>,
    /// Ends a session after this many hours of rolls
    #[arg(long, value_name = "H", conflicts_with = "max_rolls")]
    hours: Option<Hours>,
    /// The pace of the table [default: 100]
    #[arg(long, value_name = "N")]
    rolls_per_hour: Option<Count>,
    /// Ends a session once it is down by this much
    #[arg(long, value_name = "DOLLARS")]
    stop_loss: Option<Amount>,
    /// Ends a session once it is up by this much, and lifts the default roll limit
    #[arg(long, value_name = "DOLLARS")]
    win_goal: Option<Amount>,
}

impl From<LimitFlags> for LimitChoice {
    fn from(flags: LimitFlags) -> Self {
        let LimitFlags { max_rolls, shooters, hours, rolls_per_hour, stop_loss, win_goal, .. } =
            flags;
        let bankroll = flags.bankroll.bankroll;
        Self { bankroll, max_rolls, shooters, hours, rolls_per_hour, stop_loss, win_goal }
    }
}
