//! What a terminal or a page does for the application.

use std::cell::RefCell;
use std::io::{self, Read};
use std::ops::ControlFlow;

use dice_core::Workers;
use dice_support::advice::{Advice, Field};
use serde::{Serialize, Serializer};

use crate::check::Run;
use crate::events::{Event, Teller};
use crate::{Doc, Outcome};

/// Asking whether to stop takes about as long as writing a short event.
const EVENTS_PER_ASKING: usize = 16;

/// The world outside a request: threads, time, files and whoever is watching.
pub trait Host {
    /// The threads, the budget for the whole request, and the way to stop it.
    fn workers(&self) -> Workers<'_>;

    /// A random number of at most so many bits, for a request that gives no seed.
    fn fresh_seed(&self, bits: u32) -> u64;

    /// How this host's user knows a field of a request, such as `--by` for `by`.
    fn spell(&self, field: &Field) -> String;

    /// Whether one roll with spaces may have come as several, as it does from a shell.
    fn cuts_at_spaces(&self) -> bool {
        false
    }

    /// Opens one of the long inputs that the request names, counted from 0.
    fn open(&self, _input: usize) -> io::Result<Box<dyn Read + '_>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Runs one of the programs that the request names, counted from 0, and types this to it.
    fn run_program(&self, _program: usize, _typed: &str) -> io::Result<Run> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Starts to follow work of this size. The function hears of each piece that is done, from any
    /// thread, and is dropped at the end.
    fn follow(&self, _total: u64) -> Box<dyn Fn(u64) + Sync + '_> {
        Box::new(|_| {})
    }

    /// Hears what a long run is about to do. The report does not say it again.
    fn announce(&self, _doc: &Doc) {}

    /// Hears a warning at once. The report has it too.
    fn warn(&self, _warning: &Sentence) {}

    /// Whether events are told in words, rather than as JSON.
    fn hears_words(&self) -> bool {
        false
    }

    /// Hears the next piece of the events' lines, in UTF-8, if the request asked for events. A break
    /// means that only the report is still wanted.
    fn hear(&self, _piece: &[u8]) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}

/// A message in a report. It serializes as its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub advice: Advice,
    /// The advice, with its fields as the host spells them.
    pub text: String,
}

impl Serialize for Sentence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

/// The host, as one request uses it.
pub(crate) struct Context<'a> {
    pub(crate) host: &'a dyn Host,
    pub(crate) workers: Workers<'a>,
    pub(crate) warnings: RefCell<Vec<Sentence>>,
    pub(crate) teller: Teller<'a>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(host: &'a dyn Host) -> Self {
        let teller = Teller::new(host);
        Self { host, workers: host.workers(), warnings: RefCell::default(), teller }
    }

    pub(crate) fn sentence(&self, advice: impl Into<Advice>) -> Sentence {
        let advice = advice.into();
        Sentence { text: advice.spelled(|field| self.host.spell(field)), advice }
    }

    pub(crate) fn warn(&self, advice: impl Into<Advice>) {
        let warning = self.sentence(advice);
        self.teller.pass_on();
        self.host.warn(&warning);
        self.warnings.borrow_mut().push(warning);
    }

    /// A warning for the report alone, whose text says it already.
    pub(crate) fn note(&self, advice: impl Into<Advice>) {
        self.warnings.borrow_mut().push(self.sentence(advice));
    }

    /// Does long work of this size, with its progress shown.
    pub(crate) fn work<T>(
        &self,
        total: u64,
        job: impl FnOnce(Workers) -> Outcome<T>,
    ) -> Outcome<T> {
        self.teller.pass_on();
        let done = job(self.workers.on_progress(&*self.host.follow(total)));
        // Work that was stopped may return totals that mean nothing.
        self.workers.go_on()?;
        done
    }

    /// Tells the host of an event, unless it has heard enough.
    pub(crate) fn tell(&self, event: &impl Event) -> Outcome {
        self.workers.go_on()?;
        Ok(self.teller.tell(event)?)
    }

    /// Tells of each event in turn, for as long as the host wants more.
    pub(crate) fn tell_all(&self, events: impl Iterator<Item = impl Event>) -> Outcome {
        for (number, event) in events.enumerate() {
            if number % EVENTS_PER_ASKING == 0 {
                self.workers.go_on()?;
            }
            self.teller.tell(&event)?;
            if !self.teller.is_heard() {
                break;
            }
        }
        Ok(())
    }
}
