//! Which die a log is of, when the user does not say.

use dice_core::{AnyDie, Die};

use super::claim::Claim;
use super::counter::Counter;

const COMMON_SIDES: [usize; 10] = [2, 3, 4, 6, 8, 10, 12, 20, 30, 100];
/// Rolls are taken for totals when that makes them this many times likelier.
const TOTALS_ODDS: f64 = 200.0;
/// The most faces that advice spells out.
const MAX_ADVISED_FACES: i64 = 21;

pub(super) struct Assumption {
    pub(super) die: Claim,
    pub(super) warnings: Vec<String>,
    /// Whether the rolls are so unlike this die's that a verdict would mislead. The first warning
    /// says why.
    pub(super) is_untenable: bool,
}

impl Assumption {
    pub(super) fn certain(die: Claim) -> Self {
        Self { die, warnings: Vec::new(), is_untenable: false }
    }
}

/// Whether any die that can be assumed has this face.
#[inline]
pub(super) fn can_show(face: i64) -> bool {
    (1..=Die::MAX_SIDES.into()).contains(&face)
}

/// Counts on the command line list every face.
pub(super) fn die_of_counts(counts: &[u64]) -> Result<Assumption, dice_core::Error> {
    let die = AnyDie::from(Die::new(counts.len() as u32)?).into();
    let mut warnings: Vec<String> =
        missing_faces(counts, counts.len()).map(|(warning, _)| warning).into_iter().collect();
    warnings.extend((counts.len() == 1).then(|| size_warning(1, 1)));
    Ok(Assumption { die, warnings, is_untenable: false })
}

/// The next common size of die, unless the highest face falls well short of it. Every face must
/// pass [`can_show`].
pub(super) fn die_of_log(counter: &Counter) -> Assumption {
    let counts: Vec<u64> = (1..=counter.highest()).map(|face| counter.count(face)).collect();
    let highest = counts.len();
    let common = COMMON_SIDES.into_iter().find(|&sides| sides >= highest);
    let sides = common.filter(|sides| sides * 2 <= highest * 3).unwrap_or(highest);
    let die =
        AnyDie::from(Die::new(sides as u32).expect("every face is within the limit on sides"))
            .into();

    let doubt = totals_warning(&counts, sides)
        .map(|warning| (warning, true))
        .or_else(|| missing_faces(&counts, sides));
    let is_untenable = doubt.as_ref().is_some_and(|&(_, is_untenable)| is_untenable);
    let mut warnings: Vec<String> = doubt.map(|(warning, _)| warning).into_iter().collect();
    let is_unusual = counter.order.is_some() && !COMMON_SIDES.contains(&sides);
    if !is_untenable && (sides != highest || sides == 1 || is_unusual) {
        warnings.push(size_warning(highest, sides));
    }
    Assumption { die, warnings, is_untenable }
}

fn size_warning(highest: usize, sides: usize) -> String {
    format!(
        "the highest face is {highest}, and a d{sides} was assumed; if that is wrong, give --die"
    )
}

/// Names the sum of like dice that these counts of faces from 1 fit far better than one die.
fn totals_warning(counts: &[u64], sides: usize) -> Option<String> {
    let ln_likelihood = |chance: &dyn Fn(usize) -> f64| -> f64 {
        (1..)
            .zip(counts)
            .filter(|&(_, &count)| count > 0)
            .map(|(face, &count)| count as f64 * chance(face).ln())
            .sum()
    };
    let sums = (2..=4).flat_map(|dice| [4, 6, 8, 10, 12, 20].map(|each| (dice, each)));
    let scored = sums.map(|(dice, each)| {
        let chances = chances_of_totals(dice, each);
        (ln_likelihood(&|total| chances.get(total).copied().unwrap_or(0.0)), dice, each)
    });
    let (best, dice, each) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    // A loaded d6 may well fit 2d4, but nobody takes it for that.
    (sides > 6 && best > ln_likelihood(&|_| 1.0 / sides as f64) + TOTALS_ODDS.ln()).then(|| {
        let or_craps = if (dice, each) == (2, 6) { " or --craps" } else { "" };
        format!("these do not look like a single die's rolls, but like totals; give --die {dice}d{each}{or_craps}, or --die d{sides} if they are one die's")
    })
}

/// By total, from 0.
fn chances_of_totals(dice: usize, sides: usize) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |before, _| {
        let chance = |total: usize| {
            (1..=sides.min(total)).filter_map(|face| before.get(total - face)).sum::<f64>()
                / sides as f64
        };
        (0..before.len() + sides).map(chance).collect()
    })
}

/// A warning that too many faces in a row never came up, and whether it rules out a verdict.
fn missing_faces(counts: &[u64], sides: usize) -> Option<(String, bool)> {
    let (rolls, highest) = (counts.iter().sum::<u64>() as f64, counts.len());
    let chance_to_miss = |faces: usize| (1.0 - faces as f64 / sides as f64).powf(rolls);
    let unseen_below = counts.iter().take_while(|&&count| count == 0).count();
    let widest_gap = counts.split(|&count| count > 0).map(<[u64]>::len).max().unwrap_or(0);
    let unlike =
        format!("these do not look like a single die's rolls. If they are, give --die d{sides}");
    if chance_to_miss(unseen_below) < 0.05 {
        let is_untenable = sides > 6 && unseen_below > 1 && chance_to_miss(unseen_below) < 0.001;
        Some((format!("nothing below {} came up, so {unlike}", unseen_below + 1), is_untenable))
    } else if widest_gap > 1 && chance_to_miss(widest_gap) * (sides as f64) < 0.01 {
        let slip = format!("if the {highest} is a slip, --skip {highest}");
        Some((format!("{widest_gap} faces in a row never came up, so {unlike}; {slip}"), sides > 6))
    } else {
        None
    }
}

/// What to do about these ascending faces, of which some are on no die numbered from 1.
pub(super) fn advice(faces: &[i64]) -> String {
    let (lowest, highest) =
        (faces.first().copied().unwrap_or(0), faces.last().copied().unwrap_or(0));
    let step = if highest >= 20 && faces.iter().all(|face| face % 10 == 0) { 10 } else { 1 };
    let listed = |lowest: i64, highest: i64| {
        let faces: Vec<String> =
            (lowest..=highest).step_by(step as usize).map(|face| face.to_string()).collect();
        format!("give --die faces:{}", faces.join(","))
    };
    let or_skip = if lowest == 0 { "; if 0 is no roll, --skip 0" } else { "" };
    let name_it = match (lowest, highest) {
        (0, ..=90) if step == 10 => listed(0, 90),
        (0, 7..=9) => "for a d10 marked from 0, give --die d10".into(),
        (0, 50..=99) => "for a d100 marked from 00, give --die d100".into(),
        (_, ..1_000_000) if highest.saturating_sub(lowest) < MAX_ADVISED_FACES * step => {
            listed(lowest, highest)
        }
        _ => "list the die's faces with --die faces:..., or pass over a slip with --skip".into(),
    };
    name_it + or_skip
}
