//! Running students' programs, within limits of time and output. This is no sandbox.

mod interrupts;
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod system;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use dice_app::check::{Run, RunEnd};
use dice_core::Generator;

use self::interrupts::Interrupts;
use self::system::Family;
use crate::failure::{Failure, Outcome};

/// The `rand()` of a program that was compiled on this system.
pub(crate) const NATIVE_RAND: Generator = if cfg!(windows) {
    Generator::Msvc
} else if cfg!(target_vendor = "apple") {
    Generator::Macos
} else {
    Generator::Glibc
};

const POLL: Duration = Duration::from_millis(1);
/// How long to wait for the end of the output, which a process that got away may be holding open.
const GRACE: Duration = Duration::from_secs(1);
const PIECE_BYTES: usize = 1 << 16;

pub(crate) struct Programs {
    paths: Vec<PathBuf>,
    time_limit: Duration,
    interrupts: Interrupts,
}

impl Programs {
    pub(crate) fn new(paths: Vec<PathBuf>, time_limit: Duration) -> Outcome<Self> {
        let interrupts = Interrupts::catch()
            .map_err(|error| Failure::Io(format!("cannot watch for Ctrl-C: {error}")))?;
        Ok(Self { paths, time_limit, interrupts })
    }

    /// Nothing that the program started is left running, even after Ctrl-C.
    pub(crate) fn run(&self, program: usize, typed: &str) -> io::Result<Run> {
        let path = located(&self.paths[program]);
        let run = self.interrupts.held_during(|| self.run_to_end(&path, typed));
        run.map_err(|error| with_hint(error, &path))
    }

    fn run_to_end(&self, path: &Path, typed: &str) -> io::Result<Run> {
        let mut command = Command::new(path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut family = Family::start(&mut command)?;
        let pieces = listen(family.head.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?)?;
        if let Some(mut keyboard) = family.head.stdin.take() {
            // A seed fits in the pipe, and a program that does not read it is judged by what it prints.
            let _ = keyboard.write_all(typed.as_bytes());
        }
        let mut printed = Vec::new();
        let end = self.watch(&mut family.head, &pieces, &mut printed)?;
        drop(family);
        let deadline = Instant::now() + GRACE;
        while let Ok(piece) =
            pieces.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            printed.extend(piece);
        }
        // The pipe is closed at the limit, and a program may die of that before it is stopped.
        let end = if printed.len() >= Run::MAX_BYTES { RunEnd::PrintedTooMuch } else { end };
        Ok(Run { printed, end })
    }

    fn watch(
        &self,
        child: &mut Child,
        pieces: &Receiver<Vec<u8>>,
        printed: &mut Vec<u8>,
    ) -> io::Result<RunEnd> {
        let start = Instant::now();
        loop {
            pieces.try_iter().for_each(|piece| printed.extend(piece));
            if let Some(status) = child.try_wait()? {
                return Ok(system::end_of(status));
            } else if printed.len() >= Run::MAX_BYTES {
                return Ok(RunEnd::PrintedTooMuch);
            } else if start.elapsed() > self.time_limit {
                return Ok(RunEnd::TimedOut(self.time_limit));
            } else if self.interrupts.has_come() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            thread::sleep(POLL);
        }
    }
}

/// A bare name means the program in this folder, if there is one, and not one of the system's.
fn located(path: &Path) -> PathBuf {
    let here = Path::new(".").join(path);
    let is_here = here.exists() || here.with_extension(std::env::consts::EXE_EXTENSION).exists();
    if is_here { here } else { path.into() }
}

fn with_hint(error: io::Error, path: &Path) -> io::Error {
    let hint = if path.is_dir() {
        "it is a folder; name the programs in it"
    } else if path.extension().is_some_and(|ending| ending == "cpp" || ending == "cc") {
        "compile it first, and name the program that the compiler makes"
    } else {
        return error;
    };
    io::Error::new(error.kind(), format!("{error}; {hint}"))
}

/// A thread does the reading, so that no program can keep us waiting. It stops at the limit.
fn listen(output: ChildStdout) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, pieces) = channel();
    thread::Builder::new().spawn(move || {
        let (mut output, mut buffer) = (output.take(Run::MAX_BYTES as u64), vec![0; PIECE_BYTES]);
        while let Ok(length @ 1..) = output.read(&mut buffer) {
            if sender.send(buffer[..length].to_vec()).is_err() {
                break;
            }
        }
    })?;
    Ok(pieces)
}
