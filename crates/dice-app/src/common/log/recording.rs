//! Recorded craps rolls, to be played in their order.

use craps_engine::Roll;
use dice_core::Workers;
use dice_log::{Options, ThrowLog};

use super::{Log, LogAccount, Reading, Refusal, Use};
use crate::prelude::*;

const REPLAY: Use = Use { takes: |field| REPLAY_FIELDS.contains(&field), attempt: read_through };
const REPLAY_FIELDS: [&str; 4] = ["column", "skip", "skip_bad", "sheet"];

/// Craps rolls in a log, which is the host's first input.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct RecordedRolls {
    pub name: String,
    pub sheet: Option<String>,
    pub column: Vec<String>,
    pub skip: Vec<String>,
    pub skip_bad: bool,
}

pub(crate) struct Recording<'a> {
    pub(crate) name: &'a str,
    log: Log<'a>,
    throws: ThrowLog<'a>,
}

impl<'a> Recording<'a> {
    pub(crate) fn open<'host: 'a>(
        rolls: &'a RecordedRolls,
        context: &Context<'host>,
    ) -> Outcome<Self> {
        let RecordedRolls { sheet, column: columns, skip, skip_bad, .. } = rolls.clone();
        let options = Options { columns, skip, skip_bad, ..Options::default() };
        let reading = Reading { options, sheet, ..Reading::default() };
        let (log, text) = Log::open(&rolls.name, reading, REPLAY, context)?;
        let throws = log.explain(ThrowLog::to_replay(text, &log.reading.options))?;
        Ok(Self { name: &rolls.name, log, throws })
    }

    pub(crate) fn columns(&self) -> Vec<String> {
        self.throws.columns()
    }

    pub(crate) fn house(&self) -> Option<&str> {
        self.throws.house()
    }

    pub(crate) fn next_roll(&mut self) -> Outcome<Option<Roll>> {
        Ok(self.log.explain(self.throws.next_throw())?.map(|throw| throw.roll))
    }

    /// Fails at the line of the latest roll.
    pub(crate) fn refuse_latest(&self, problem: String) -> Outcome {
        self.log.explain(Err(dice_log::Problem::refused(problem).at(self.throws.line())))
    }

    /// Warns of any doubts, and gives the account of what was read.
    pub(crate) fn close(self, context: &Context) -> Outcome<LogAccount> {
        let Self { name, log, throws } = self;
        let account = log.explain(throws.account())?;
        // The host's progress bar must go before any warning.
        drop(throws);
        log.doubts(&account).into_iter().for_each(|doubt| context.warn(words(name) + ": " + doubt));
        Ok(account.into())
    }
}

fn read_through(text: &[u8], reading: &Reading, _: Workers) -> Result<(), Refusal> {
    let mut throws = ThrowLog::to_replay(text, &reading.options)?;
    while throws.next_throw()?.is_some() {}
    Ok(throws.account().map(drop)?)
}
