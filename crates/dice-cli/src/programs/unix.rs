//! A program and all that it starts, as a process group.

use std::ffi::c_int;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use dice_app::check::RunEnd;
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

pub(super) const INTERRUPTS: [c_int; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
/// Each round ends one generation of the processes that left the group.
const MAX_ROUNDS: usize = 100;

/// Dropping it ends them all.
pub(super) struct Family {
    pub(super) head: Child,
    /// Children that we had before, as a shell may leave us. They are not the program's.
    strangers: Vec<Pid>,
}

impl Family {
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        // A process that leaves the group then becomes our child when its parent ends. Where that is not
        // allowed, the group is still ended.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        let strangers = our_children();
        Ok(Self { head: command.process_group(0).spawn()?, strangers })
    }
}

impl Drop for Family {
    /// These calls fail only where there is nothing left to end.
    fn drop(&mut self) {
        let _ = killpg(Pid::from_raw(self.head.id().cast_signed()), Signal::SIGKILL);
        let _ = self.head.kill().and_then(|()| self.head.wait());
        for _ in 0..MAX_ROUNDS {
            let mut orphans = our_children();
            orphans.retain(|&child| {
                !self.strangers.contains(&child) && kill(child, Signal::SIGKILL).is_ok()
            });
            if orphans.is_empty() {
                break;
            }
            for orphan in orphans {
                let _ = waitpid(orphan, None);
            }
        }
    }
}

/// Only Linux lists them.
fn our_children() -> Vec<Pid> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("children")));
    let all = lists.collect::<Vec<_>>().join(" ");
    all.split_whitespace().flat_map(str::parse).map(Pid::from_raw).collect()
}

pub(super) fn end_of(status: ExitStatus) -> RunEnd {
    if let Some(code) = status.code() {
        return RunEnd::Exited(code);
    }
    RunEnd::Crashed(match status.signal().map(Signal::try_from) {
        Some(Ok(Signal::SIGSEGV)) => "SIGSEGV, a segmentation fault".into(),
        Some(Ok(Signal::SIGFPE)) => "SIGFPE, as from rand() % 0".into(),
        Some(Ok(signal)) => signal.to_string(),
        _ => status.to_string(),
    })
}
