//! `audit`: is this die fair?

mod assume;
mod report;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use dice_core::{AnyDie, Die, MAX_COUNT, Rollable};
use dice_stats::audit;
use dice_support::decimal::Decimal;
use serde_json::json;

use self::report::DieReport;
use crate::args::{FormatFlag, help_with_dice};
use crate::chart::{self, PlotFlag};
use crate::faces::face_groups;
use crate::failure::{Failure, Outcome, tell};
use crate::files;
use crate::log::{self, Hints, Recorded};
use crate::numbers::counted;
use crate::output::{Format, Output};
use crate::text::{shortened, spelling};

#[derive(Args)]
#[command(allow_negative_numbers = true, group(ArgGroup::new("source").required(true)), after_help = help_with_dice!("Examples:
  dice-cli audit --counts 12,9,11,8,10,25
  dice-cli audit rolls.csv --die d20"))]
pub(crate) struct Flags {
    /// A log of rolls (- for standard input): a list, a column for each die, or a tally
    #[arg(group = "source")]
    file: Option<PathBuf>,
    /// How often each face came up, from the lowest
    #[arg(long, value_name = "A,B,...", group = "source", allow_hyphen_values = true, value_parser = counts, conflicts_with_all = ["column", "tally", "list"])]
    counts: Option<Counts>,
    /// The die to test against [default: a fair die that fits the rolls]
    #[arg(long, value_name = "DIE")]
    die: Option<AnyDie>,
    /// A column to read, by name or position; repeat it for more dice
    #[arg(long, value_name = "NAME")]
    column: Vec<String>,
    /// Reads the file as a tally: a column of faces, then their counts
    #[arg(long)]
    tally: bool,
    /// Reads every number in the file as a roll of one die
    #[arg(long, conflicts_with_all = ["column", "tally"])]
    list: bool,
    /// How often a fair die may be called biased
    #[arg(long, value_name = "P", default_value = "0.01", value_parser = alpha)]
    alpha: f64,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

#[derive(Clone)]
struct Counts(Vec<u64>);

fn counts(text: &str) -> Result<Counts, &'static str> {
    let count = |text: &str| Decimal::parse(&text.trim().replace('_', ""))?.scaled(0);
    let counts: Vec<u64> = text
        .split(',')
        .map(count)
        .collect::<Option<_>>()
        .ok_or("counts are whole numbers of 0 or more, separated by commas")?;
    let total = counts.iter().fold(0, |total: u64, &count| total.saturating_add(count));
    (1..=MAX_COUNT)
        .contains(&total)
        .then_some(Counts(counts))
        .ok_or("the counts must add up to between 1 and 10^15")
}

fn alpha(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&alpha| 0.0 < alpha && alpha < 1.0)
        .ok_or("alpha is a chance above 0 and below 1, such as 0.01")
}

pub(super) fn run(flags: &Flags, out: &mut Output) -> Outcome {
    let (recorded, how_read) = match (&flags.file, &flags.counts) {
        (Some(path), _) => log::read_dice(
            path,
            Hints { columns: &flags.column, tally: flags.tally, list: flags.list },
            flags.die.as_ref(),
        )?,
        (_, counts) => (
            vec![from_counts(
                counts.clone().map_or(Vec::new(), |counts| counts.0),
                flags.die.as_ref(),
            )?],
            "the counts given".into(),
        ),
    };
    let reports =
        recorded.into_iter().map(|die| examine(die, flags)).collect::<Outcome<Vec<_>>>()?;
    for report in &reports {
        report.warnings.iter().for_each(|warning| {
            tell(format_args!("warning: {}: {warning}", shortened(&report.name, 40)))
        });
    }
    if out.format == Format::Text {
        report::write(&reports, &how_read, flags.alpha, out)?;
    } else {
        let inputs = json!({ "file": flags.file.as_deref().map(files::name_of), "read": how_read, "alpha": flags.alpha });
        out.report("audit", inputs, report::Report { dice: &reports })?;
    }
    let panel = |report: &DieReport| {
        let title = format!(
            "{}: {} against {}",
            shortened(&report.name, 30),
            counted(report.rolls, "roll"),
            spelling(&report.die)
        );
        (title, face_groups(&report.die, &report.counts))
    };
    flags.plot.save(out, || chart::faces(&reports.iter().map(panel).collect::<Vec<_>>()))
}

fn from_counts(counts: Vec<u64>, die: Option<&AnyDie>) -> Outcome<Recorded> {
    let refused = |problem: String| Err(Failure::usage("--counts", problem));
    if let Some(die) = die {
        if die.weights().len() != counts.len() {
            return refused(format!(
                "there are {}, but --die has {}",
                counted(counts.len() as u64, "count"),
                counted(die.weights().len() as u64, "different face")
            ));
        }
        if let Some(((face, _), _)) =
            die.weights().zip(&counts).find(|&((_, weight), &count)| weight == 0 && count > 0)
        {
            return refused(format!("{} cannot show a {face}", spelling(die)));
        }
    }
    Ok(Recorded { name: "die".into(), die: die.cloned(), counts, order: None })
}

fn examine(
    Recorded { name, die, mut counts, order }: Recorded,
    flags: &Flags,
) -> Outcome<DieReport> {
    let (die, warnings) = match die {
        Some(die) => (die, Vec::new()),
        None => {
            // Counts on the command line list every face; a log may never reach the highest.
            let sides = if flags.counts.is_some() {
                counts.len()
            } else {
                assume::likely_sides(counts.len())
            };
            let warnings = assume::doubts(&counts, sides, order.is_some());
            counts.resize(sides, 0);
            (
                Die::new(sides as u32).map_err(|error| Failure::usage("--counts", error))?.into(),
                warnings,
            )
        }
    };
    let audit = audit(&die, &counts, order.as_ref(), flags.alpha);
    Ok(DieReport::new(name, die, flags.die.is_none(), counts, audit, warnings))
}
