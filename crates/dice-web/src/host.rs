//! The page as the application's host.

use std::cell::RefCell;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use dice_app::{Doc, Field, Host};
use dice_core::{Budget, Workers};
use dice_support::crew::Crew;

/// As on the command line, so that the same questions are in reach where the memory allows.
const STEPS: u64 = 10_000_000_000;
/// A browser takes a while over each read of a file, however short.
const READ_BYTES: usize = 1 << 20;
/// A page shows the events of one game or one roll, and never a stream of them.
const MAX_HEARD_BYTES: usize = 4 << 20;

/// What only JavaScript can do.
pub trait Browser: Sync {
    /// Fills the buffer from this place in one of the files that came with the message, and
    /// returns how many bytes it had.
    fn read(&self, input: usize, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;

    /// Hears what share of a long piece of work is done.
    fn progress(&self, share: f64);
}

/// The host of one request. The page stops it by ending its worker.
pub(crate) struct Page<'a> {
    browser: &'a dyn Browser,
    budget: Budget,
    in_words: bool,
    luck: f64,
    pub(crate) crew: Option<Crew>,
    pub(crate) announced: RefCell<Doc>,
    pub(crate) heard: RefCell<Vec<u8>>,
}

impl<'a> Page<'a> {
    pub(crate) fn new(
        browser: &'a dyn Browser,
        memory_bytes: u64,
        in_words: bool,
        luck: f64,
    ) -> Self {
        let (announced, heard) = Default::default();
        Self {
            browser,
            budget: Budget::new(STEPS, memory_bytes),
            in_words,
            luck,
            crew: None,
            announced,
            heard,
        }
    }
}

impl Host for Page<'_> {
    fn workers(&self) -> Workers<'_> {
        Workers::default().threads(1).within(&self.budget).in_crew(self.crew.as_ref())
    }

    fn fresh_seed(&self, bits: u32) -> u64 {
        (self.luck * (1_u64 << bits) as f64) as u64
    }

    /// The page draws advice itself. This is for downloads, which are those of the command line.
    fn spell(&self, field: &Field) -> String {
        field.as_flag()
    }

    fn open(&self, input: usize) -> io::Result<Box<dyn Read + '_>> {
        let file = File { browser: self.browser, input, offset: 0 };
        Ok(Box::new(BufReader::with_capacity(READ_BYTES, file)))
    }

    fn follow(&self, total: u64) -> Box<dyn Fn(u64) + Sync + '_> {
        let (browser, done) = (self.browser, AtomicU64::new(0));
        Box::new(move |more| {
            let done = done.fetch_add(more, Ordering::Relaxed) + more;
            browser.progress((done as f64 / total as f64).min(1.0));
        })
    }

    fn announce(&self, doc: &Doc) {
        self.announced.replace(doc.clone());
    }

    fn hears_words(&self) -> bool {
        self.in_words
    }

    fn hear(&self, piece: &[u8]) -> ControlFlow<()> {
        let mut heard = self.heard.borrow_mut();
        heard.extend_from_slice(piece);
        if heard.len() < MAX_HEARD_BYTES {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

struct File<'a> {
    browser: &'a dyn Browser,
    input: usize,
    offset: u64,
}

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.browser.read(self.input, self.offset, buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}
