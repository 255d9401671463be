//! Why a program that knows the rules comes to other rolls than its seed's.

use std::collections::{BTreeMap, BTreeSet};

use dice_core::{Generator, Seed};
use dice_support::advice::{Advice, field, words};

use crate::constants::{self, Constant};
use crate::said::Faces;
use crate::slips::{USUAL, faces_of, gives, is_c, right_rolls};

/// So few rolls may fit a slip by chance.
const FEW_ROLLS: usize = 2;
const NOT_SEEDED: &str = "so srand was not given the seed that was typed";

/// The rolls of one game, and its seed under each generator that the program may have had.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) seeds: &'a [Seed],
    pub(crate) rolls: &'a [Faces],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub(crate) cause: Cause,
    /// Which of the generators that the program may have had it takes.
    pub(crate) generator: Option<Generator>,
    /// Whether the rolls are so few that many things could explain them.
    pub(crate) may_be_chance: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// In its words.
    Slip(&'static str),
    Generator(Generator),
    Constant(i128),
    /// Different seeds give one game, which may be that of a constant.
    SameGame(Option<Constant>),
}

/// What would give the rolls of all these games.
pub(crate) fn explain(samples: &[Sample]) -> Option<Explanation> {
    let games: BTreeSet<(i128, &[Faces])> =
        samples.iter().map(|sample| (sample.seeds[0].number(), sample.rolls)).collect();
    let generators: Vec<Generator> =
        samples.first()?.seeds.iter().map(|seed| seed.generator()).collect();
    let of_c: Vec<Generator> = generators.iter().copied().filter(|&each| is_c(each)).collect();
    let fit = |generator: Generator, is_given: &dyn Fn(Seed, &[Faces]) -> bool| {
        games.iter().all(|&(number, rolls)| {
            Seed::with_generator(generator, number).is_ok_and(|seed| is_given(seed, rolls))
        })
    };
    let may_be_chance = games.iter().map(|(_, rolls)| rolls.len()).sum::<usize>() <= FEW_ROLLS;

    let slip = || {
        let mut tries = USUAL.iter().flat_map(|slip| of_c.iter().map(move |&each| (slip, each)));
        let (slip, generator) =
            tries.find(|&(slip, each)| fit(each, &|seed, rolls| gives(slip.faces(seed), rolls)))?;
        let cause = Cause::Slip(slip.words);
        Some(Explanation { cause, generator: Some(generator), may_be_chance })
    };
    let other_generator = || {
        let is_right = |seed: Seed, rolls: &[Faces]| gives(right_rolls(seed).map(faces_of), rolls);
        let other = Generator::ALL.iter().copied().find(|&each| fit(each, &is_right))?;
        Some(Explanation { cause: Cause::Generator(other), generator: None, may_be_chance })
    };
    slip().or_else(other_generator).or_else(|| not_seeded(&games, &of_c))
}

fn not_seeded(games: &BTreeSet<(i128, &[Faces])>, generators: &[Generator]) -> Option<Explanation> {
    let mut seeds_by_game: BTreeMap<&[Faces], usize> = BTreeMap::new();
    games.iter().for_each(|&(_, rolls)| *seeds_by_game.entry(rolls).or_default() += 1);
    let (&rolls, &seeds) = seeds_by_game.iter().max_by_key(|&(_, seeds)| seeds)?;
    let constant = constants::giving(rolls, generators).filter(|_| seeds == games.len());
    let generator = constant.map(|constant| constant.seed.generator());
    if games.len() == 1 {
        let Constant { seed, may_be_chance } = constant?;
        return Some(Explanation {
            cause: Cause::Constant(seed.number()),
            generator,
            may_be_chance,
        });
    }
    // A program that seeds with the time changes its game once a second, so half are enough.
    let may_be_chance = (seeds - 1) * rolls.len() <= FEW_ROLLS;
    (seeds == games.len() || (2 * seeds >= games.len() && !may_be_chance)).then_some(Explanation {
        cause: Cause::SameGame(constant),
        generator,
        may_be_chance,
    })
}

impl Explanation {
    pub(crate) fn advice(self) -> Advice {
        let fit = if self.may_be_chance {
            "the rolls fit, perhaps by chance, "
        } else {
            "the rolls fit "
        };
        let doubt =
            if self.may_be_chance { " (though so few rolls may fit by chance)" } else { "" };
        match self.cause {
            Cause::Slip(slip) => words(format!("{fit}this slip: {slip}")),
            Cause::Generator(generator) => words(fit) + field("rng").to(generator),
            Cause::Constant(number) => {
                words(format!("the rolls are {}, {NOT_SEEDED}{doubt}", those_of(number)))
            }
            Cause::SameGame(constant) => {
                let guess = constant.map_or(String::new(), |Constant { seed, may_be_chance }| {
                    let are = if may_be_chance { "may be" } else { "are" };
                    format!("; the rolls {are} {}", those_of(seed.number()))
                });
                words(format!("different seeds give the same game, {NOT_SEEDED}{doubt}{guess}"))
            }
        }
    }
}

fn those_of(constant: i128) -> String {
    let gloss =
        if constant == constants::UNSEEDED { ", as when srand is never called" } else { "" };
    format!("those of the constant seed {constant}{gloss}")
}

impl Cause {
    pub(crate) fn gist(self) -> String {
        match self {
            Self::Slip(slip) => slip.into(),
            Self::Generator(generator) => generator.to_string(),
            Self::Constant(_) | Self::SameGame(_) => NOT_SEEDED.into(),
        }
    }
}
