//! What can be checked without a seed. The rules go by what a line means, and the wording by how it is put.

use craps_engine::{Ending, Message, Phase, Roll};

use crate::problem::Due;
use crate::said::{Faces, Said, Statement};
use crate::{Aspect, Grade, Problem};

/// Goes through an output. If it `is_cut_short`, what it lacks at its end is no mistake.
pub(crate) fn check(all: &[Statement], is_cut_short: bool, grade: &mut Grade) {
    let first_roll = all.iter().position(|statement| statement.said.is_roll());
    let mut referee = Referee {
        phase: Phase::ComeOut,
        point: None,
        due: Some(Due::Roll),
        has_asked: false,
        is_in_doubt: false,
        grade,
    };
    for (place, statement) in all.iter().enumerate() {
        if first_roll.is_none_or(|first| place < first) {
            referee.hear_opening(statement);
        } else {
            referee.hear(statement, &all[place + 1..]);
        }
    }
    let last_line = all.last().map_or(1, |statement| statement.line);
    match referee.due.clone() {
        Some(Due::Nothing) if !referee.is_in_doubt => referee.grade.finish(Aspect::Rules),
        Some(due) if !is_cut_short => referee.lose_track(last_line, Problem::CutOff(due)),
        _ => {}
    }
    if first_roll.is_some() && !is_cut_short {
        grade.finish(Aspect::Words);
    }
}

struct Referee<'a> {
    phase: Phase,
    /// The point of this game, even once it is over.
    point: Option<i128>,
    /// `None` after a mistake from which the game cannot be followed. Only the wording is then judged.
    due: Option<Due>,
    has_asked: bool,
    /// Whether a line that could not be read may have been the roll or the ending that was due.
    is_in_doubt: bool,
    grade: &'a mut Grade,
}

impl Referee<'_> {
    /// Before the first roll, a line in the program's own words is a greeting, even if it speaks of winning.
    fn hear_opening(&mut self, statement: &Statement) {
        match statement.said {
            Said::Number(_) => {}
            Said::Prompt if !self.has_asked => {
                self.has_asked = true;
                self.expect_words(statement, Due::Prompt);
            }
            said if said.is_of_the_game() && statement.is_exact => self.unexpected(statement),
            _ => self.aside(statement),
        }
    }

    fn hear(&mut self, statement: &Statement, later: &[Statement]) {
        // What the game says next, if anything.
        let next = || later.iter().map(|later| later.said).find(|said| said.is_of_the_game());
        match (statement.said, self.due.clone()) {
            (Said::Roll { faces, total }, _) => self.roll(statement, faces, total),

            (Said::Point(total), Some(Due::Message(Message::Point(point)))) => {
                self.due = Some(self.next_roll());
                self.expect_point_words(statement, total);
                if total != point.total().into() {
                    let (expected, found) = (Due::Message(Message::Point(point)), statement.text);
                    let problem = Problem::Unexpected { expected, found: found.into() };
                    self.grade.fault(statement.line, problem);
                }
            }
            (Said::Point(total), Some(_)) if self.point == Some(total) => self.aside(statement),
            (Said::Point(total), _) => {
                self.unexpected(statement);
                self.expect_point_words(statement, total);
            }

            (said, Some(Due::Message(Message::End(due)))) if wins(said) == Some(due.is_win()) => {
                self.due = Some(Due::Nothing);
                let is_exact = statement.is_exact && said == Said::End(due);
                self.expect_words(&Statement { is_exact, ..*statement }, ending(due));
            }
            (Said::End(said), _) => {
                self.unexpected(statement);
                self.expect_words(statement, ending(said));
            }
            // "Roll an 8 to win" ends nothing, and nor does a farewell.
            (Said::Result { .. }, due) if due == Some(Due::Nothing) || next().is_some() => {
                self.aside(statement);
            }
            (Said::Result { .. }, _) => {
                self.unexpected(statement);
                self.expect_words(statement, Due::Ending);
            }

            // It stands where a message should, so it is taken for that message in other words.
            (Said::Other, Some(Due::Message(message))) if next().is_none_or(Said::is_roll) => {
                self.due = Some(self.next_roll());
                self.is_in_doubt = matches!(message, Message::End(_)) && next().is_none();
                self.expect_words(statement, Due::Message(message));
            }
            _ => self.aside(statement),
        }
    }

    fn roll(&mut self, statement: &Statement, faces: Faces, total: i128) {
        let (line, found) = (statement.line, || statement.text.to_owned());
        self.is_in_doubt = false;
        match self.due {
            Some(Due::Message(point @ Message::Point(_))) => {
                self.grade.fault(line, Problem::Missing(point));
            }
            Some(Due::Message(_) | Due::Nothing) => self.unexpected(statement),
            _ => {}
        }
        self.expect_words(statement, Due::Roll);
        match roll_of(faces) {
            _ if self.due.is_none() => {}
            None => self.lose_track(line, Problem::Face { sides: 6, found: found() }),
            Some(roll) if total != roll.total().into() => {
                self.lose_track(line, Problem::Sum { expected: roll, found: found() });
            }
            Some(roll) => {
                let message;
                (message, self.phase) = Message::after(self.phase, roll);
                self.point = self.phase.point().map(|point| point.total().into()).or(self.point);
                self.due = Some(message.map_or(self.next_roll(), Due::Message));
            }
        }
    }

    fn next_roll(&self) -> Due {
        self.phase.point().map_or(Due::Nothing, |point| Due::RollFor(point.total()))
    }

    /// A line that is no part of the game.
    fn aside(&mut self, statement: &Statement) {
        let may_be_a_roll = matches!(statement.said, Said::Other | Said::Number(_))
            && statement.text.contains(|letter: char| letter.is_ascii_digit());
        self.is_in_doubt |= may_be_a_roll && matches!(self.due, Some(Due::Roll | Due::RollFor(_)));
        self.grade.fault(statement.line, Problem::Stray(statement.text.into()));
    }

    fn expect_words(&mut self, statement: &Statement, expected: Due) {
        if !statement.is_exact {
            let found = statement.text.into();
            self.grade.fault(statement.line, Problem::Misworded { expected, found });
        }
    }

    fn expect_point_words(&mut self, statement: &Statement, total: i128) {
        self.expect_words(statement, Due::Line(format!("{} {total}", Message::BEFORE_POINT)));
    }

    fn unexpected(&mut self, statement: &Statement) {
        if let Some(expected) = self.due.clone() {
            let found = statement.text.into();
            self.lose_track(statement.line, Problem::Unexpected { expected, found });
        }
    }

    /// The rules are blamed only if every line that could bear on them was read.
    fn lose_track(&mut self, line: u64, problem: Problem) {
        self.due = None;
        if !self.is_in_doubt {
            self.grade.fault(line, problem);
        }
    }
}

fn ending(ending: Ending) -> Due {
    Due::Message(Message::End(ending))
}

fn wins(said: Said) -> Option<bool> {
    match said {
        Said::End(ending) => Some(ending.is_win()),
        Said::Result { wins } => Some(wins),
        _ => None,
    }
}

pub(crate) fn roll_of([first, second]: Faces) -> Option<Roll> {
    Roll::new(first.try_into().ok()?, second.try_into().ok()?).ok()
}
