//! Rolls in our own JSON reports and event streams.

use dice_core::{AnyDie, Die, DieKind, Rollable};
use serde::Deserialize;
use serde_json::de::IoRead;
use serde_json::{StreamDeserializer, Value};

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
    /// A spelling in a start event, and an object with one in a report.
    #[serde(default)]
    die: Value,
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
    first: Option<Object>,
    /// An event stream has one object a line.
    pub(super) line: u64,
}

impl JsonLog {
    pub(super) fn new(input: Input, source: Source) -> Outcome<Self> {
        let objects = serde_json::Deserializer::from_reader(input).into_iter();
        let mut log = Self { objects, source, first: None, line: 0 };
        log.first = log.next_object()?;
        Ok(log)
    }

    /// A die with the sides of the one that `roll` rolled, all equally likely.
    pub(super) fn fair_die(&self) -> Option<AnyDie> {
        let named = &self.first.as_ref()?.die;
        let die: AnyDie = named.as_str().or(named["spelling"].as_str())?.parse().ok()?;
        if die.kind() == DieKind::Custom {
            Some(die)
        } else {
            Die::new(die.sides()).ok().map(AnyDie::from)
        }
    }

    pub(super) fn next_object(&mut self) -> Outcome<Option<Object>> {
        if self.first.is_some() {
            return Ok(self.first.take());
        }
        self.line += 1;
        self.objects.next().transpose().map_err(|error| match error.is_io() {
            true => self.source.unreadable(&error.into()),
            false => self.source.error(format_args!("not the JSON that dice-cli writes: {error}")),
        })
    }
}
