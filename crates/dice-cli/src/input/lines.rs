//! The commands of a long conversation, typed with editing and history or read from a pipe.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use dice_support::text::shortened;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::prompt::read_line;
use crate::failure::{Failure, Outcome};

const PROMPT: &str = "> ";
const ECHOED_WIDTH: usize = 78;

pub(crate) enum Lines {
    Edited(Box<DefaultEditor>),
    /// A thread does the reading, so that Ctrl-C can end the wait.
    Plain {
        lines: Receiver<Outcome<Option<String>>>,
        is_interrupted: Arc<AtomicBool>,
    },
}

impl Lines {
    /// The editor draws on standard output, so `may_edit` must be false if that is in use for data.
    pub(crate) fn open(may_edit: bool) -> Outcome<Self> {
        if may_edit && io::stdin().is_terminal() && io::stdout().is_terminal() {
            let editor =
                DefaultEditor::new().map_err(|error| Failure::reading("the terminal", error))?;
            return Ok(Self::Edited(Box::new(editor)));
        }
        let (sender, lines) = sync_channel(1);
        let is_interrupted = Arc::new(AtomicBool::new(false));
        let (waker, flag) = (sender.clone(), Arc::clone(&is_interrupted));
        let on_interrupt = move || {
            flag.store(true, Ordering::Relaxed);
            let _ = waker.try_send(Ok(None));
        };
        ctrlc::set_handler(on_interrupt)
            .map_err(|error| Failure::reading("standard input", error))?;
        thread::spawn(move || while sender.send(read_line()).is_ok() {});
        Ok(Self::Plain { lines, is_interrupted })
    }

    /// Prompts on `screen`. `None` at the end of input, or after Ctrl-C.
    pub(crate) fn next(&mut self, screen: &mut dyn Write) -> Outcome<Option<String>> {
        match self {
            Self::Edited(editor) => {
                screen.flush()?;
                let line = match editor.readline(PROMPT) {
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                    line => line.map_err(|error| Failure::reading("the terminal", error))?,
                };
                // The history is in memory, and only a convenience.
                let _ = editor.add_history_entry(&line);
                Ok(Some(line))
            }
            Self::Plain { lines, is_interrupted } => {
                write!(screen, "{PROMPT}")?;
                screen.flush()?;
                let line = lines
                    .recv()
                    .unwrap_or(Ok(None))?
                    .filter(|_| !is_interrupted.load(Ordering::Relaxed));
                // A terminal echoes what is typed. Doing so for a pipe gives the same transcript.
                if line.is_none() || !io::stdin().is_terminal() {
                    writeln!(
                        screen,
                        "{}",
                        shortened(line.as_deref().unwrap_or_default(), ECHOED_WIDTH)
                    )?;
                }
                Ok(line)
            }
        }
    }
}
