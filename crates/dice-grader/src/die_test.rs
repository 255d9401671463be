//! Part 1 of the assignment, which tests the die alone.

use dice_core::{Die, Error, Generator, RolledDie, Roller, Seed};

/// The seed of the assignment's test program.
const SEED: i128 = 5;

/// The lines that the assignment's test program prints with a right die.
pub fn die_test(generator: Generator) -> Result<Vec<String>, Error> {
    let mut roller = Roller::new(Seed::with_generator(generator, SEED)?);
    let state =
        |die: &RolledDie| format!("{} sides and the current face is {}", die.sides(), die.face());

    let mut die1 = RolledDie::new(&Die::default(), &mut roller)?;
    let mut lines = vec![format!("There are {}", state(&die1))];
    for number in 1..=5 {
        die1.roll();
        lines.push(format!("Roll {number}: You rolled a {}", die1.face()));
    }
    for (name, sides) in [("die2", 8), ("die3", 4)] {
        let die = RolledDie::new(&Die::at_least_six(sides)?, &mut roller)?;
        lines.push(format!("{name} has {}", state(&die)));
    }
    Ok(lines)
}
