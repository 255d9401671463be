//! Dice with known defects. The checks that pass the real dice must catch each of these.

use dice_core::{Generator, RollStream, Seed};

use super::check::Check;
use super::dice::{faces, sequence, serial_pairs, source, two_dice};
use super::{Job, die, games, job};
use crate::Outcome;

/// Runs a check on a broken die.
type Checked = fn(Seed) -> Outcome<Check>;

pub(super) fn jobs(seed: Seed) -> Vec<Job> {
    let defects: [(&str, Checked); 7] = [
        ("one face weighted 1001 to 1000", |seed| {
            passed_off_as("d6", "weights:1000,1000,1000,1000,1000,1001", seed)
        }),
        ("msvc", msvc_craps),
        ("a byte modulo 6", byte_modulo_six),
        ("no top face", |seed| passed_off_as("d20", "d19", seed)),
        ("not loaded at all", |seed| passed_off_as("loaded:6", "d6", seed)),
        ("one stream for both", shared_stream),
        ("a repeated block", repeated_block),
    ];
    let run = |(defect, check): (&'static str, Checked)| {
        job(move || {
            let mut check = check(seed)?.broken();
            check.name = format!("broken ({defect}) {}", check.name);
            Ok(vec![check])
        })
    };
    defects.into_iter().map(run).collect()
}

fn passed_off_as(claimed: &str, real: &str, seed: Seed) -> Outcome<Check> {
    Ok(faces(&die(claimed)?, &mut source(&die(real)?, seed)?))
}

fn byte_modulo_six(seed: Seed) -> Outcome<Check> {
    let mut bytes = source(&die("d256")?, seed)?;
    Ok(faces(&die("d6")?, &mut |faces| {
        bytes(faces);
        faces.iter_mut().for_each(|face| *face = (*face - 1) % 6 + 1);
    }))
}

fn shared_stream(seed: Seed) -> Outcome<Check> {
    let d6 = die("d6")?;
    Ok(two_dice(&d6, &sequence(&mut source(&d6, seed)?), &sequence(&mut source(&d6, seed)?)))
}

/// A single block among many is a copy of the one before.
fn repeated_block(seed: Seed) -> Outcome<Check> {
    let (d6, block) = (die("d6")?, RollStream::BLOCK_ROLLS as usize);
    let mut rolls = sequence(&mut source(&d6, seed)?);
    rolls.copy_within(5 * block..6 * block, 6 * block);
    Ok(serial_pairs(&d6, &rolls, block))
}

fn msvc_craps(seed: Seed) -> Outcome<Check> {
    let (d6, seed) =
        (die("d6")?, Seed::with_generator(Generator::Msvc, (seed.number() as u32).into())?);
    Ok(games::craps(&d6, &d6, seed)?.swap_remove(0))
}
