//! Part 1 of the craps assignment: `cargo run -p dice-core --example die_test -- msvc`.

use std::process::ExitCode;

use dice_core::{Die, Error, RolledDie, Roller, Seed};

/// The seed of the assignment's test program.
const SEED: i128 = 5;

fn die_test(generator: &str) -> Result<Vec<String>, Error> {
    let mut roller = Roller::new(Seed::with_generator(generator.parse()?, SEED)?);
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

fn main() -> ExitCode {
    match die_test(&std::env::args().nth(1).unwrap_or_default()) {
        Ok(lines) => {
            println!("{}", lines.join("\n"));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("usage: die_test GENERATOR; {error}");
            ExitCode::from(2)
        }
    }
}

#[test]
fn prints_the_assignments_three_outputs() {
    for (generator, [made, a, b, c, d, e, die2, die3]) in [
        ("msvc", [1, 2, 4, 6, 1, 3, 8, 4]),
        ("macos", [6, 6, 5, 3, 1, 4, 1, 2]),
        ("glibc", [2, 6, 1, 1, 3, 5, 1, 4]),
    ] {
        let expected = format!(
            "There are 6 sides and the current face is {made} Roll 1: You rolled a {a} \
             Roll 2: You rolled a {b} Roll 3: You rolled a {c} Roll 4: You rolled a {d} \
             Roll 5: You rolled a {e} die2 has 8 sides and the current face is {die2} \
             die3 has 6 sides and the current face is {die3}"
        );
        assert_eq!(die_test(generator).unwrap().join(" "), expected);
    }
}
