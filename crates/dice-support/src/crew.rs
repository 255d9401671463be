//! Sharing a long run among workers that have no memory in common, as in a browser.
//!
//! Every worker answers the same request. It pauses at the first long run whose results it has not
//! been given, having done its own part of it. Whoever leads the crew gathers those parts, and asks
//! again. Blocks add up in any order, so the answer is what one worker would give.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::blocks::Blocks;

/// One worker's view of its crew, for one request.
#[derive(Debug, Deserialize)]
pub struct Crew {
    /// How many parts a run is cut into.
    pub size: u64,
    /// The part that this worker does. With none, it only looks for the next long run.
    part: Option<u64>,
    /// For each long run so far, what came of each part.
    done: Vec<Vec<String>>,
    #[serde(skip)]
    runs_met: AtomicUsize,
    #[serde(skip)]
    pause: OnceLock<Pause>,
}

/// Why a worker has no answer yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS))]
#[serde(tag = "at", rename_all = "snake_case")]
pub enum Pause {
    /// There is a long run to share.
    LongRun,
    /// It has done its part.
    Part {
        /// What came of it.
        result: String,
    },
    /// The run failed. Only a worker that is alone can say where it fails first.
    Failure,
}

impl Crew {
    /// Once there is one, the work must stop.
    pub fn pause(&self) -> Option<&Pause> {
        self.pause.get()
    }

    /// [`Blocks::run_and_keep`], shared with the crew if there is one. It returns nothing if it pauses.
    pub fn run<S, K: Send + Serialize + DeserializeOwned>(
        crew: Option<&Self>,
        blocks: Blocks,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Range<u64>) -> ControlFlow<()> + Sync,
        keep: impl Fn(S) -> K + Sync,
    ) -> Vec<K> {
        let done =
            crew.and_then(|crew| crew.done.get(crew.runs_met.fetch_add(1, Ordering::Relaxed)));
        let (size, part) = match (crew, done) {
            (None, _) => (1, 0),
            (Some(crew), Some(parts)) => return crew.read(parts),
            (Some(&Self { size, part: Some(part), .. }), None) => (size, part),
            (Some(crew), None) => return crew.pause_at(Pause::LongRun),
        };
        let has_failed = AtomicBool::new(false);
        let own_work = |state: &mut S, items: Range<u64>| {
            let is_own = (items.start / blocks.block).checked_rem(size) == Some(part);
            let flow = if is_own { work(state, items) } else { ControlFlow::Continue(()) };
            if flow.is_break() {
                has_failed.store(true, Ordering::Relaxed);
            }
            flow
        };
        let kept = blocks.run_and_keep(start, own_work, keep);
        let Some(crew) = crew else { return kept };
        let result = serde_json::to_string(&kept).ok().filter(|_| !has_failed.into_inner());
        crew.pause_at(result.map_or(Pause::Failure, |result| Pause::Part { result }))
    }

    fn read<K: DeserializeOwned>(&self, parts: &[String]) -> Vec<K> {
        let read: Result<Vec<Vec<K>>, _> =
            parts.iter().map(|part| serde_json::from_str(part)).collect();
        read.map_or_else(
            |_| self.pause_at(Pause::Failure),
            |parts| parts.into_iter().flatten().collect(),
        )
    }

    fn pause_at<K>(&self, pause: Pause) -> Vec<K> {
        self.pause.get_or_init(|| pause);
        Vec::new()
    }
}
