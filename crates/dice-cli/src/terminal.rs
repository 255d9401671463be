//! The terminal as the application's host: it runs a request, and shows what comes of it.

use std::cell::{Cell, RefCell};
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use dice_app::check::Run;
use dice_app::{Doc, Field, Host, ProblemKind, Report, Request, Sentence};
use dice_core::{Budget, Workers};

use crate::chart_file::ChartFile;
use crate::draw;
use crate::failure::{Failure, Outcome, tell};
use crate::input::{files, folders};
use crate::output::{Format, Output};
use crate::programs::Programs;
use crate::progress::Progress;

/// Whether standard output has failed, so that there is no point in going on.
static HAS_NO_OUTPUT: AtomicBool = AtomicBool::new(false);

type Opener = Box<dyn Fn(usize) -> io::Result<Box<dyn Read>>>;

#[derive(Default)]
pub(crate) struct Terminal {
    pub(crate) fresh_seed: FreshSeed,
    /// Every file that the command line names as an input.
    inputs: Vec<PathBuf>,
    opener: Option<Opener>,
    pub(crate) programs: Option<Programs>,
    /// 0 for one on each core.
    threads: usize,
    budget: Budget,
    chart_file: Option<ChartFile>,
    out: RefCell<Output>,
    output_error: Cell<Option<io::Error>>,
}

/// Where a seed that nobody gave is shown.
#[derive(Clone, Copy, Default)]
pub(crate) enum FreshSeed {
    #[default]
    InTheReport,
    InTheOutput,
    /// For output that has no place for it.
    OnStandardError,
}

impl Terminal {
    pub(crate) fn new(inputs: Vec<PathBuf>) -> Outcome<Self> {
        if inputs.iter().filter(|path| files::is_stdin(path)).count() > 1 {
            return Err(Failure::usage("-", "only one file can come from standard input"));
        }
        Ok(Self { inputs, ..Self::default() })
    }

    pub(crate) fn format(mut self, format: Format) -> Self {
        self.out().format = format;
        if format == Format::Csv {
            self.fresh_seed = FreshSeed::OnStandardError;
        }
        self
    }

    pub(crate) fn threads(self, most: Option<u16>) -> Self {
        Self { threads: most.map_or(0, usize::from), ..self }
    }

    /// Checks, before the run, that a chart can be written to this file.
    pub(crate) fn plot(mut self, file: Option<PathBuf>) -> Outcome<Self> {
        self.chart_file = file.map(|name| ChartFile::claim(name, &self.inputs)).transpose()?;
        self.out().outlives_reader |= self.chart_file.is_some();
        Ok(self)
    }

    /// Makes this log the request's input, and returns its name.
    pub(crate) fn read_log(&mut self, path: PathBuf, shows_progress: bool) -> String {
        let name = files::name_of(&path);
        self.opener = Some(Box::new(move |_| files::open_log(&path, shows_progress)));
        name
    }

    /// Makes these files the request's inputs, and after them these entries of folders.
    pub(crate) fn read_files(&mut self, files: Vec<PathBuf>, entries: Vec<PathBuf>) {
        self.opener = Some(Box::new(move |input| match input.checked_sub(files.len()) {
            None => files::open(&files[input]),
            Some(entry) => folders::open(&entries[entry]),
        }));
    }

    pub(crate) fn out(&mut self) -> &mut Output {
        self.out.get_mut()
    }

    pub(crate) fn answer(mut self, request: impl Into<Request>) -> Outcome {
        let report = self.run(request)?;
        self.show(&report)
    }

    pub(crate) fn run(&mut self, request: impl Into<Request>) -> Outcome<Report> {
        let report = dice_app::run(&request.into(), self);
        // What came before a problem is still shown, and ahead of its message.
        self.write(Output::flush);
        match (report, self.output_error.take()) {
            (Err(problem), _) if problem.kind != ProblemKind::Stopped => Err(problem.into()),
            (_, Some(error)) => Err(error.into()),
            (report, None) => Ok(report?),
        }
    }

    pub(crate) fn show(mut self, report: &Report) -> Outcome {
        let out = self.out();
        match out.format {
            Format::Text => draw::text(&report.doc(), out),
            Format::Json => report.write_json(out),
            Format::Jsonl => report.write_as_events(out),
            Format::Csv => report.write_csv(out),
        }?;
        // An old chart is replaced only when all else has succeeded.
        out.flush()?;
        self.chart_file.map_or(Ok(()), |file| file.save(draw::svg(&report.chart())))
    }

    /// Writes during a run, where an error can only stop it, and is reported afterwards.
    fn write(&self, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        if let Err(error) = write(&mut self.out.borrow_mut()) {
            self.output_error.set(Some(error));
            HAS_NO_OUTPUT.store(true, Ordering::Relaxed);
        }
    }
}

impl Host for Terminal {
    fn workers(&self) -> Workers<'_> {
        let stop = &|| HAS_NO_OUTPUT.load(Ordering::Relaxed);
        Workers::default().threads(self.threads).within(&self.budget).stop_when(stop)
    }

    fn fresh_seed(&self, bits: u32) -> u64 {
        let seed = rand::random::<u64>() >> (u64::BITS - bits);
        let notice = format!("Using the fresh seed {seed}");
        match self.fresh_seed {
            FreshSeed::InTheReport => {}
            FreshSeed::InTheOutput => self.write(|out| writeln!(out, "{notice}")),
            FreshSeed::OnStandardError => tell(notice),
        }
        seed
    }

    fn spell(&self, field: &Field) -> String {
        field.as_flag()
    }

    fn cuts_at_spaces(&self) -> bool {
        true
    }

    fn open(&self, input: usize) -> io::Result<Box<dyn Read + '_>> {
        self.opener.as_ref().ok_or(io::ErrorKind::NotFound)?(input)
    }

    fn run_program(&self, program: usize, typed: &str) -> io::Result<Run> {
        self.programs.as_ref().ok_or(io::ErrorKind::NotFound)?.run(program, typed)
    }

    fn follow(&self, total: u64) -> Box<dyn Fn(u64) + Sync + '_> {
        self.write(Output::flush);
        let progress = Progress::new(Some(total));
        Box::new(move |done| progress.advance(done))
    }

    fn announce(&self, doc: &Doc) {
        if self.out.borrow().format == Format::Text {
            self.write(|out| draw::text(doc, out).and_then(|()| out.flush()));
        }
    }

    fn warn(&self, warning: &Sentence) {
        self.write(Output::flush);
        tell(format_args!("warning: {}", warning.text));
    }

    fn hears_words(&self) -> bool {
        self.out.borrow().format == Format::Text
    }

    fn hear(&self, lines: &[u8]) -> ControlFlow<()> {
        self.write(|out| out.write_all(lines));
        if self.out.borrow().is_closed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
