//! Part 1 of the assignment, which tests the die alone.

mod output;

use dice_core::{Die, Error, Generator, RolledDie, Roller, Seed};

pub(crate) use self::output::{check, is_output};

/// The seed of the assignment's test program.
const SEED: i128 = 5;
const ROLLS: usize = 5;

/// A line of the test program, with what a right die puts into it.
struct Line {
    /// The words before the die's sides, and how the die is made. The line of a roll has no sides.
    before_sides: Option<(String, &'static str)>,
    before_face: String,
    sides: i128,
    face: i128,
}

impl Line {
    fn of(
        die: &RolledDie,
        before_sides: Option<(String, &'static str)>,
        before_face: String,
    ) -> Self {
        Self { before_sides, before_face, sides: die.sides().into(), face: die.face().into() }
    }

    fn with(&self, sides: impl ToString, face: impl ToString) -> String {
        let start =
            self.before_sides.as_ref().map(|(words, _)| format!("{words} {} ", sides.to_string()));
        format!("{}{} {}", start.unwrap_or_default(), self.before_face, face.to_string())
    }
}

fn lines(generator: Generator) -> Result<Vec<Line>, Error> {
    let mut roller = Roller::new(Seed::with_generator(generator, SEED)?);
    let state = |die: &RolledDie, start: &str, made| {
        Line::of(die, Some((start.into(), made)), "sides and the current face is".into())
    };

    let mut die1 = RolledDie::new(&Die::default(), &mut roller)?;
    let mut lines = vec![state(&die1, "There are", "by the default constructor")];
    for number in 1..=ROLLS {
        die1.roll();
        lines.push(Line::of(&die1, None, format!("Roll {number}: You rolled a")));
    }
    for (start, sides, made) in [
        ("die2 has", 8, "with more than the minimum"),
        ("die3 has", 4, "with fewer than the minimum"),
    ] {
        let die = RolledDie::new(&Die::at_least_six(sides)?, &mut roller)?;
        lines.push(state(&die, start, made));
    }
    Ok(lines)
}

/// The lines that the assignment's test program prints with a right die.
pub fn die_test(generator: Generator) -> Result<Vec<String>, Error> {
    Ok(lines(generator)?.iter().map(|line| line.with(line.sides, line.face)).collect())
}
