//! `audit`.

use clap::ArgGroup;
use dice_app::audit::{Alpha, Counts, Request};
use dice_core::Expression;

use super::prelude::*;

#[derive(Args)]
#[command(allow_negative_numbers = true, group(ArgGroup::new("source").required(true)), after_help = help_with_rolls!("Examples:
  dice-cli audit --counts 12,9,11,8,10,25
  dice-cli audit rolls.csv --die d20
  dice-cli audit bag.csv --by colour
  dice-cli audit throws.txt --craps"))]
pub(crate) struct Flags {
    /// A log of rolls as text, CSV, .xlsx or .ods (- for standard input)
    #[arg(group = "source")]
    file: Option<PathBuf>,
    /// How often each face came up, from the lowest
    #[arg(long, value_name = "A,B,...", group = "source", allow_hyphen_values = true, conflicts_with_all = ["column", "tally", "list", "by", "faces", "skip", "skip_bad", "pool", "sheet"])]
    counts: Option<Counts>,
    /// The die or expression to test against [default: a fair die that fits the rolls]
    #[arg(long, value_name = "ROLL")]
    die: Option<Expression>,
    /// The sheet to read, if a workbook has several with numbers
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// A column to read, by name or position; repeat it for more dice
    #[arg(long, value_name = "NAME")]
    column: Vec<String>,
    /// Reads a die for each label in this column; may be repeated
    #[arg(long, value_name = "COLUMN")]
    by: Vec<String>,
    /// Counts all the dice read as one; with --by, all those of each label
    #[arg(long)]
    pool: bool,
    /// The column of a tally's faces; --column names its counts
    #[arg(long, value_name = "COLUMN")]
    faces: Option<String>,
    /// Passes over a roll whose whole cell is this text; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    skip: Vec<String>,
    /// Passes over every cell that is no roll of its die, and says how many there were
    #[arg(long)]
    skip_bad: bool,
    /// Tests a shooter's throws of two dice: each die, the totals, independence and the sevens
    #[arg(long, conflicts_with = "list")]
    craps: bool,
    /// Reads the file as a tally: a column of faces, then their counts
    #[arg(long)]
    tally: bool,
    /// Reads every number in the file as a roll of one die
    #[arg(long, conflicts_with_all = ["column", "tally", "faces"])]
    list: bool,
    /// How often a fair die may be called biased [default: 0.01]
    #[arg(long, value_name = "P")]
    alpha: Option<Alpha>,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    output: FormatFlag,
}

pub(super) fn run(flags: Flags, terminal: Terminal) -> Outcome {
    let Flags { counts, column, by, pool, faces, skip, craps, tally, list, alpha, .. } = flags;
    let (die, chart) = (flags.die.map(|die| die.to_string()), flags.plot.file.is_some());
    let mut terminal = terminal.format(flags.output.format).plot(flags.plot.file)?;
    let file = flags.file.map(|path| terminal.read_log(path, true));
    terminal.answer(Request {
        file,
        counts,
        die,
        sheet: flags.sheet,
        column,
        by,
        pool,
        faces,
        skip,
        skip_bad: flags.skip_bad,
        craps,
        tally,
        list,
        alpha,
        chart,
    })
}
