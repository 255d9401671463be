//! What the page sends, and what it gets back.

use dice_app::chart::Panel;
use dice_app::play::view::{Course, Scene, Signs};
use dice_app::view::View;
use dice_app::{Advice, Block, Doc, Problem, Report, Request};
use dice_support::advice::words;
use dice_support::crew::{Crew, Pause};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::reopen::SavedGame;

/// The most rows and sentences, and the most panels, that the page can draw without a pause.
const MAX_LINES: usize = 300;
const MAX_PANELS: usize = 12;
const MAX_DICE: usize = 100;

#[derive(Deserialize)]
pub(crate) struct Message {
    request: Map<String, Value>,
    /// For `play`: every order of the game so far.
    #[serde(default)]
    pub(crate) orders: Vec<String>,
    /// For `play`: whether the first input is a saved game to open.
    #[serde(default)]
    pub(crate) reopens: bool,
    /// A random number from 0 up to 1, from which comes any fresh seed.
    #[serde(default)]
    pub(crate) luck: f64,
    pub(crate) crew: Option<Crew>,
}

#[derive(Serialize, TS)]
#[serde(tag = "reply", rename_all = "snake_case")]
pub(crate) enum Reply {
    Answer(Box<Answer>),
    Game(Box<Game>),
    SavedGame(Box<SavedGame>),
    Refusal(Refusal),
    Pause(Pause),
}

#[derive(Serialize, TS)]
pub(crate) struct Answer {
    doc: Doc,
    warnings: Vec<Advice>,
    chart: Vec<Panel>,
    view: View,
    /// Whether the end of the doc, the chart or the transcript was left out. The downloads have it all.
    is_abridged: bool,
    has_csv: bool,
    /// The events of one game or session, in words.
    transcript: Vec<String>,
    /// The event of a single roll.
    rolled: Option<Rolled>,
}

#[derive(Deserialize, Serialize, TS)]
struct Rolled {
    /// It has one of these two.
    face: Option<i32>,
    label: Option<String>,
    dice: Vec<RolledDie>,
    #[serde(default)]
    names: Vec<RolledName>,
}

#[derive(Deserialize, Serialize, TS)]
struct RolledName {
    name: String,
    numbers: Vec<i32>,
}

#[derive(Deserialize, Serialize, TS)]
struct RolledDie {
    faces: Vec<i32>,
    rerolled: Vec<i32>,
    dropped: bool,
}

#[derive(Serialize, TS)]
pub(crate) struct Game {
    pub(crate) signs: Signs,
    pub(crate) scene: Scene,
    pub(crate) course: Course,
    /// What the dealer said to the latest order, and whether that was a refusal.
    pub(crate) said: Doc,
    pub(crate) was_refused: bool,
    /// What the latest roll paid.
    pub(crate) paid: Doc,
    pub(crate) coaching: Doc,
    /// How the game came out, if it is over.
    pub(crate) ending: Option<Doc>,
    /// How many orders remain after an undo.
    pub(crate) undone: usize,
}

#[derive(Serialize, TS)]
pub(crate) struct Refusal {
    /// The fields of the request that are at fault, or else the name of a file.
    culprits: Vec<String>,
    problem: Problem,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        let mut culprits: Vec<String> =
            problem.culprit.fields().map(|field| field.name.into()).collect();
        if culprits.is_empty() {
            culprits.push(problem.culprit.to_string());
        }
        Self { culprits, problem }
    }
}

impl Message {
    /// A value that cannot be read is blamed on its field.
    pub(crate) fn request(&self) -> Result<Request, Box<Refusal>> {
        let mut fields = self.request.clone();
        let command = fields.remove("command").unwrap_or_default();
        let mut track = serde_path_to_error::Track::new();
        let fields = serde_path_to_error::Deserializer::new(Value::Object(fields), &mut track);
        Request::of_command(command.as_str().unwrap_or_default(), fields).map_err(|error| {
            let innermost = track.path().iter().rev().find_map(|segment| match segment {
                serde_path_to_error::Segment::Map { key } => Some(key.clone()),
                _ => None,
            });
            Refusal { culprits: innermost.into_iter().collect(), problem: words(error).into() }
                .into()
        })
    }

    /// Whether another message is about the same game.
    pub(crate) fn has_request_of(&self, other: &Self) -> bool {
        self.request == other.request
    }
}

impl Answer {
    pub(crate) fn new(report: &Report, mut doc: Doc, heard: &[u8]) -> Self {
        doc.blocks.extend(report.doc().blocks);
        let mut chart = report.chart();
        let heard = String::from_utf8_lossy(heard);
        let mut rolled: Option<Rolled> =
            heard.lines().last().and_then(|event| serde_json::from_str(event).ok());
        if let Some(Rolled { dice, names, .. }) = &mut rolled
            && dice.len() + names.iter().map(|name| name.numbers.len()).sum::<usize>() > MAX_DICE
        {
            (*dice, *names) = (Vec::new(), Vec::new());
        }
        let told = heard.lines().filter(|_| rolled.is_none());
        let mut transcript: Vec<String> = told.take(MAX_LINES + 1).map(String::from).collect();
        let is_abridged = abridge(&mut doc)
            | (cut(&mut chart, MAX_PANELS) > MAX_PANELS)
            | (cut(&mut transcript, MAX_LINES) > MAX_LINES);
        Self {
            doc,
            warnings: report.warnings.iter().map(|warning| warning.advice.clone()).collect(),
            chart,
            view: report.view(),
            is_abridged,
            has_csv: report.has_csv(),
            transcript,
            rolled,
        }
    }
}

/// Cuts a doc off where it would get too long to draw, and says whether it did.
fn abridge(doc: &mut Doc) -> bool {
    let mut room = MAX_LINES;
    for (place, block) in doc.blocks.iter_mut().enumerate() {
        let lines = match block {
            Block::Table { rows, .. } => cut(rows, room),
            Block::Bars { rows, .. } => cut(rows, room),
            _ => 1,
        };
        if lines > room {
            doc.blocks.truncate(place + 1);
            return true;
        }
        room -= lines;
    }
    false
}

/// Returns how many rows there were.
fn cut<Row>(rows: &mut Vec<Row>, room: usize) -> usize {
    let length = rows.len();
    rows.truncate(room);
    length
}
