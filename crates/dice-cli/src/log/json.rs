//! Rolls in our own JSON reports and event streams.

use serde::Deserialize;
use serde_json::StreamDeserializer;
use serde_json::de::IoRead;

use super::{Input, Source};
use crate::failure::Outcome;

/// The fields that hold rolls, in whichever objects have them.
#[derive(Deserialize)]
pub(super) struct Object {
    event: Option<String>,
    pub(super) face: Option<i64>,
    pub(super) faces: Option<Vec<i64>>,
    pub(super) counts: Option<Vec<i64>>,
    pub(super) total: Option<i64>,
    #[serde(default)]
    strategy: u64,
}

impl Object {
    /// A table's log repeats each roll for every strategy, so only the first one's count.
    pub(super) fn is_roll(&self) -> bool {
        self.event.as_deref() == Some("roll") && self.strategy == 0
    }
}

pub(super) struct JsonLog {
    objects: StreamDeserializer<'static, IoRead<Input>, Object>,
    source: Source,
    /// An event stream has one object a line.
    pub(super) line: u64,
}

impl JsonLog {
    pub(super) fn new(input: Input, source: Source) -> Self {
        Self { objects: serde_json::Deserializer::from_reader(input).into_iter(), source, line: 0 }
    }

    pub(super) fn next_object(&mut self) -> Outcome<Option<Object>> {
        self.line += 1;
        self.objects.next().transpose().map_err(|error| match error.is_io() {
            true => self.source.unreadable(&error.into()),
            false => self.source.error(format_args!("not the JSON that dice-cli writes: {error}")),
        })
    }
}
