//! A program and all that it starts, as a job.

use std::ffi::c_int;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use dice_app::check::RunEnd;
use win32job::{ExtendedLimitInfo, Job};

/// However we end, Windows closes the job and so ends the program.
pub(super) const INTERRUPTS: [c_int; 0] = [];

/// Dropping it ends them all.
pub(super) struct Family {
    pub(super) head: Child,
    job: Job,
}

impl Family {
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        // Windows drops dots and spaces from the end of a name, and so does `absolute`.
        let path = std::path::absolute(Path::new(command.get_program()))?;
        let is_batch = |ending: &std::ffi::OsStr| {
            ["bat", "cmd"].iter().any(|batch| ending.eq_ignore_ascii_case(batch))
        };
        if path.extension().is_some_and(is_batch) {
            return Err(io::Error::other("a batch file needs a shell; name the program itself"));
        }
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut family = Self { head: command.spawn()?, job };
        let joined = family.job.assign_process(family.head.as_raw_handle() as isize);
        // A program that has ended already cannot join.
        if family.head.try_wait()?.is_none() {
            joined?;
        }
        Ok(family)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.head.kill().and_then(|()| self.head.wait());
    }
}

pub(super) fn end_of(status: ExitStatus) -> RunEnd {
    /// The codes of exceptions, such as 0xC0000005 for an access violation, start so.
    const EXCEPTION: u32 = 0xC;
    match status.code() {
        Some(code) if code.cast_unsigned() >> 28 != EXCEPTION => RunEnd::Exited(code),
        _ => RunEnd::Crashed(status.to_string()),
    }
}
