//! Whether the messages among recorded rolls tell the same story as the rolls. Unlike a grade, this takes
//! any number of games, and passes over words that are not the assignment's.

use craps_engine::{Phase, Roll};

use crate::Message;
use crate::statements::{Said, statements};

/// It is given a transcript's rolls and the text between them, in their order.
#[derive(Debug, Default)]
pub struct Commentary {
    phase: Phase,
    /// The ending that the latest roll brought, and its line until it has been told.
    ending: Option<Message>,
    untold: Option<u64>,
    /// The first ending that was not told. It counts only where others are.
    first_untold: Option<u64>,
    tells_endings: bool,
    first_wrong: Option<u64>,
}

impl Commentary {
    /// Takes a roll, which is on this line.
    pub fn roll(&mut self, roll: Roll, line: u64) {
        self.first_untold = self.first_untold.or(self.untold);
        let message;
        (message, self.phase) = Message::after(self.phase, roll);
        self.ending = message.filter(|message| matches!(message, Message::End(_)));
        self.untold = self.ending.map(|_| line);
    }

    /// Takes some of a line that holds no roll.
    pub fn text(&mut self, text: &str, line: u64) {
        for statement in statements(text) {
            let Said::Message(message) = statement.said else { continue };
            if let Message::End(_) = message {
                (self.tells_endings, self.untold) = (true, None);
            }
            if self.ending.or(Message::of_point(self.phase)) != Some(message) {
                self.first_wrong.get_or_insert(line);
            }
        }
    }

    /// The first line at which the two part ways.
    pub fn first_disagreement(&self) -> Option<u64> {
        self.first_wrong.into_iter().chain(self.first_untold.filter(|_| self.tells_endings)).min()
    }
}
