//! What else some numbers may be, if they are not the rolls of one die.

use std::ops::RangeInclusive;

use crate::chi_square_p;

/// A rival that makes the rolls this many times likelier rules out any verdict.
const DECISIVE_ODDS: f64 = 200.0;
/// One that fits them, at these odds, rules out a verdict of bias.
const TELLING_ODDS: f64 = 3.0;
/// The most different numbers that any rival can show, with its slips.
const MAX_NUMBERS: usize = 100;
/// More different codes for no roll than this, or a larger share of the log, would explain anything.
const MAX_CODES: usize = 3;
const MAX_SHARE_OF_CODES: f64 = 0.4;
/// Throws that are typed as two digits have slips of many kinds, but few in all.
const MAX_SLIPS: usize = 16;
const MAX_SHARE_OF_SLIPS: f64 = 0.15;
/// The odds against each code, and against each count of successes, of which there are hundreds.
const ODDS_AGAINST_A_CODE: f64 = 10.0;
const ODDS_AGAINST_D6_SUCCESSES: f64 = 20.0;
const ODDS_AGAINST_D10_SUCCESSES: f64 = 200.0;
/// Real dice are never quite fair, so a rival that fits may miss by this much G for each roll.
const LEEWAY: f64 = 0.02;
const FIT_LEVEL: f64 = 0.01;
/// It also fits if it misses by less than this share of what a single die does.
const MOST_UNEXPLAINED: f64 = 0.25;

/// A common source of numbers that could be taken for one die's rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Source {
    /// A die of this size. It is a rival only together with a code for no roll.
    Die { sides: i64 },
    /// The die that is marked in tens, whose tenth face is 0 or 100.
    Tens { tenth_face: i64 },
    /// The sum of like dice.
    Totals { dice: i64, sides: i64 },
    /// The sum of four dice that each show -1, 0 or 1.
    Fudge,
    /// How many of the dice reach the target.
    Successes { dice: i64, sides: i64, target: i64 },
    /// Two six-sided dice, written as `34`.
    TwoDigits,
}

/// A source that makes some numbers likelier than a single die does.
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    /// What was rolled.
    pub source: Source,
    /// The numbers that it cannot show, which would be slips or codes for no roll.
    pub codes: Vec<i64>,
    /// How many times likelier it makes the other numbers than a single die does.
    pub odds: f64,
    /// Whether their counts are much what it should give.
    pub fits: bool,
}

impl Rival {
    /// Whether it is so much likelier than one die that no verdict on that die would mean anything.
    pub fn is_decisive(&self) -> bool {
        // With codes, or among so many counts of successes, one would resemble many a loaded die.
        let is_easy_to_resemble = match self.source {
            Source::Successes { .. } => true,
            Source::TwoDigits | Source::Tens { .. } => false,
            _ => !self.codes.is_empty(),
        };
        self.odds >= DECISIVE_ODDS && (self.fits || !is_easy_to_resemble)
    }
}

/// Numbers that came up.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    /// Each number with its count, which is above 0.
    pub counts: &'a [(i64, u64)],
    /// A number that stands for all those above it too.
    pub open_top: Option<i64>,
}

/// Every common source with its chances, which are worked out once for all the dice of a log.
pub struct Rivals(Vec<(Source, Chances)>);

/// The chance of each number in turn, from the lowest.
struct Chances {
    lowest: i64,
    each: Vec<f64>,
}

impl Default for Rivals {
    fn default() -> Self {
        const SIZES: [i64; 6] = [4, 6, 8, 10, 12, 20];
        let dice = SIZES.map(|sides| Source::Die { sides });
        let tens = [0, 100].map(|tenth_face| Source::Tens { tenth_face });
        let totals = (2..=4).flat_map(|dice| SIZES.map(|sides| Source::Totals { dice, sides }));
        let more_totals = [5, 6, 8, 10].map(|dice| Source::Totals { dice, sides: 6 });
        let targets = (2..=6).map(|target| (6, target)).chain((4..=10).map(|target| (10, target)));
        let successes = targets.flat_map(|(sides, target)| {
            (2..=20).map(move |dice| Source::Successes { dice, sides, target })
        });
        let all = (dice.into_iter().chain(tens).chain(totals).chain(more_totals))
            .chain([Source::Fudge, Source::TwoDigits])
            .chain(successes);
        Self(all.map(|source| (source, source.chances())).collect())
    }
}

impl Rivals {
    /// What explains numbers for which no die numbered from 1 can be assumed, if anything does so
    /// better than a die that has all from the lowest to the highest.
    pub fn of_unusual(&self, numbers: Numbers) -> Option<Rival> {
        let all = numbers.counts.iter().map(|&(number, _)| number);
        self.best(numbers, all.clone().min()?..=all.max()?)
    }

    /// The likeliest rival that would make a verdict of bias mislead, for a die with these faces.
    pub(crate) fn best(&self, numbers: Numbers, faces: RangeInclusive<i64>) -> Option<Rival> {
        if numbers.counts.len() > MAX_NUMBERS {
            return None;
        }
        let trials =
            self.0.iter().filter_map(|(source, chances)| Trial::of(*source, chances, numbers));
        let rivals = trials.filter_map(|trial| {
            Some((
                trial.score,
                trial.against(&faces).filter(|rival| rival.fits || rival.is_decisive())?,
            ))
        });
        // Of two that are as likely, the earlier is the commoner.
        let best = rivals.reduce(|best, next| if next.0 > best.0 + 1e-6 { next } else { best });
        best.map(|(_, rival)| rival)
    }
}

/// How well one source explains the numbers.
struct Trial {
    source: Source,
    codes: Vec<(i64, u64)>,
    /// These four leave out the codes.
    rolls: f64,
    ln_likelihood: f64,
    /// The G statistic, less the leeway.
    misfit: f64,
    shown: Vec<(i64, u64)>,
    /// The logarithm of how likely the source and all the numbers are together.
    score: f64,
}

impl Trial {
    fn of(source: Source, chances: &Chances, numbers: Numbers) -> Option<Self> {
        let chance = |number: i64| chances.of(number, numbers.open_top == Some(number));
        let (shown, codes): (Vec<_>, Vec<_>) =
            numbers.counts.iter().partition(|&&(number, _)| chance(number) > 0.0);
        let total =
            |counts: &[(i64, u64)]| counts.iter().map(|&(_, count)| count as f64).sum::<f64>();
        let (rolls, all) = (total(&shown), total(numbers.counts));
        if !source.may_show(&shown) || !source.allows(&codes, 1.0 - rolls / all) {
            return None;
        }
        let ln_likelihood: f64 =
            shown.iter().map(|&(number, count)| count as f64 * chance(number).ln()).sum();
        let at_best = |count: f64, among: f64| count * (count / among).ln();
        let perfect: f64 = shown.iter().map(|&(_, count)| at_best(count as f64, rolls)).sum();
        let misfit = (2.0 * (perfect - ln_likelihood) - LEEWAY * rolls).max(0.0);
        let of_code =
            |&(_, count): &(i64, u64)| at_best(count as f64, all) - ODDS_AGAINST_A_CODE.ln();
        let score = ln_likelihood + at_best(rolls, all) + codes.iter().map(of_code).sum::<f64>()
            - source.odds_against().ln();
        Some(Self { source, codes, rolls, ln_likelihood, misfit, shown, score })
    }

    /// Unless a single die with these faces does about as well.
    fn against(&self, faces: &RangeInclusive<i64>) -> Option<Rival> {
        let codes: Vec<i64> = self.codes.iter().map(|&(number, _)| number).collect();
        let sides = *faces.end() as f64 - *faces.start() as f64 + 1.0;
        let other_sides = sides - codes.iter().filter(|code| faces.contains(code)).count() as f64;
        let ln_odds = self.ln_likelihood + self.rolls * other_sides.ln();
        let odds = ln_odds.exp() / self.source.odds_against();
        // The duel's loaded die, whose chances rise with its faces, is much like the totals of two.
        let if_loaded = |&(face, count): &(i64, u64)| {
            count as f64 * (2.0 * face as f64 / (sides * (sides + 1.0))).ln()
        };
        let may_be_loaded = *faces.start() == 1
            && self.shown.iter().map(if_loaded).sum::<f64>() > self.ln_likelihood;
        (odds >= TELLING_ODDS && !may_be_loaded).then(|| {
            let fits = chi_square_p(self.misfit, self.shown.len() as u64) > FIT_LEVEL
                || self.misfit < MOST_UNEXPLAINED * (self.misfit + 2.0 * ln_odds);
            Rival { source: self.source, codes, odds, fits }
        })
    }
}

impl Source {
    fn chances(self) -> Chances {
        let of_faces = |is_face: &dyn Fn(i64) -> bool, faces: f64| Chances {
            lowest: 0,
            each: (0..=100).map(|number| f64::from(u8::from(is_face(number))) / faces).collect(),
        };
        let fair = |sides: i64| vec![1.0 / sides as f64; sides as usize];
        match self {
            Self::Die { sides } => Chances::of_sum(1, 1, &fair(sides)),
            Self::Totals { dice, sides } => Chances::of_sum(dice, 1, &fair(sides)),
            Self::Fudge => Chances::of_sum(4, -1, &fair(3)),
            Self::Successes { dice, sides, target } => {
                let miss = (target - 1) as f64 / sides as f64;
                Chances::of_sum(dice, 0, &[miss, 1.0 - miss])
            }
            Self::Tens { tenth_face } => {
                of_faces(&|number| number % 10 == 0 && number != 100 - tenth_face, 10.0)
            }
            Self::TwoDigits => of_faces(
                &|number| [number / 10, number % 10].iter().all(|d| (1..=6).contains(d)),
                36.0,
            ),
        }
    }

    fn odds_against(self) -> f64 {
        match self {
            Self::Successes { sides: 6, .. } => ODDS_AGAINST_D6_SUCCESSES,
            Self::Successes { .. } => ODDS_AGAINST_D10_SUCCESSES,
            _ => 1.0,
        }
    }

    /// Whether anyone would take these numbers for its own.
    fn may_show(self, shown: &[(i64, u64)]) -> bool {
        let highest = shown.iter().map(|&(number, _)| number).max();
        match self {
            // A loaded d6 may well fit 2d4, and a loaded d20 show only 10 and 20.
            Self::Totals { .. } => highest > Some(6),
            Self::Tens { .. } | Self::TwoDigits => highest > Some(30),
            _ => highest.is_some(),
        }
    }

    /// Whether these numbers, which it cannot show and which make up this share of a log, could be
    /// slips or codes.
    fn allows(self, codes: &[(i64, u64)], share: f64) -> bool {
        let positive = codes.iter().filter(|&&(code, _)| code > 0).count();
        match self {
            Self::TwoDigits => codes.len() <= MAX_SLIPS && share <= MAX_SHARE_OF_SLIPS,
            Self::Successes { .. } => codes.is_empty(),
            // A smaller die alone is only one whose top faces never came up.
            Self::Die { .. } if codes.is_empty() => false,
            // That is a d6 which lacks a face.
            Self::Die { sides: 4 } if codes.iter().any(|(code, _)| (5..=6).contains(code)) => false,
            _ => positive <= 1 && codes.len() <= MAX_CODES && share <= MAX_SHARE_OF_CODES,
        }
    }
}

impl Chances {
    /// `die` has the chances of one die's numbers, from `lowest`.
    fn of_sum(dice: i64, lowest: i64, die: &[f64]) -> Self {
        let each = (0..dice).fold(vec![1.0], |before: Vec<f64>, _| {
            let mut after = vec![0.0; before.len() + die.len() - 1];
            for (sum, chance) in before.iter().enumerate() {
                after[sum..].iter_mut().zip(die).for_each(|(to, face)| *to += chance * face);
            }
            after
        });
        Self { lowest: dice * lowest, each }
    }

    fn of(&self, number: i64, or_more: bool) -> f64 {
        let place = usize::try_from(number.saturating_sub(self.lowest)).ok();
        let from_here = place.and_then(|place| self.each.get(place..)).unwrap_or_default();
        from_here.iter().take(if or_more { usize::MAX } else { 1 }).sum()
    }
}
