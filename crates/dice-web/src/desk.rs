//! Answering the page's messages.

use std::io;

use dice_app::{Report, Request};
use dice_support::crew::Crew;

use crate::host::{Browser, Page};
use crate::message::{Answer, Message, Refusal, Reply};
use crate::reopen::reopen;
use crate::seat::Seat;

/// Answers one message at a time, and keeps its latest report or game for the downloads.
pub struct Desk {
    memory_bytes: u64,
    report: Option<Report>,
    seat: Option<Seat>,
}

impl Desk {
    /// A desk whose exact answers may take this much memory.
    pub fn new(memory_bytes: u64) -> Self {
        Self { memory_bytes, report: None, seat: None }
    }

    /// Replies to `{"request": ..., "orders": [...]}`. A mistaken request gets a refusal, so it fails
    /// only if the message has another shape.
    pub fn ask(&mut self, message: &str, browser: &dyn Browser) -> serde_json::Result<String> {
        self.report = None;
        let reply = self.reply(serde_json::from_str(message)?, browser);
        serde_json::to_string(&reply.unwrap_or_else(|refusal| Reply::Refusal(*refusal)))
    }

    fn reply(
        &mut self,
        mut message: Message,
        browser: &dyn Browser,
    ) -> Result<Reply, Box<Refusal>> {
        let request = message.request()?;
        let in_words = !matches!(request, Request::Roll(_));
        let mut page = Page::new(browser, self.memory_bytes, in_words, message.luck);
        // A crew answers the request anew for each long run, so little else in it may take long.
        page.crew =
            message.crew.take().filter(|_| matches!(request, Request::Duel(_) | Request::Table(_)));
        let refusal = |problem| Box::new(Refusal::from(problem));
        if message.reopens {
            return Ok(Reply::SavedGame(reopen(&page).map_err(refusal)?.into()));
        }
        if let Request::Play(request) = &request {
            let seat = Seat::take(self.seat.take(), request, message, &page).map_err(refusal)?;
            return Ok(Reply::Game(self.seat.insert(seat).game().map_err(refusal)?.into()));
        }
        let report = dice_app::run(&request, &page);
        if let Some(pause) = page.crew.as_ref().and_then(Crew::pause) {
            return Ok(Reply::Pause(pause.clone()));
        }
        let report = self.report.insert(report.map_err(refusal)?);
        Ok(Reply::Answer(Answer::new(report, page.announced.take(), &page.heard.take()).into()))
    }

    /// The latest report as `json` or `csv`, or the latest game as `json` or as its log, `jsonl`.
    pub fn download(&self, format: &str) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match (&self.report, &self.seat, format) {
            (Some(report), _, "json") => report.write_json(&mut bytes),
            (Some(report), _, "csv") => report.write_csv(&mut bytes),
            (_, Some(seat), "json") => seat.report()?.write_json(&mut bytes),
            (_, Some(seat), "jsonl") => return seat.log(),
            _ => Err(io::ErrorKind::NotFound.into()),
        }?;
        Ok(bytes)
    }
}
