//! Ctrl-C and its like, which must not end us while a student's program would outlive us.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::flag::{register_conditional_default, register_usize};
use signal_hook::low_level::emulate_default_handler;

use super::system::INTERRUPTS;

pub(super) struct Interrupts {
    /// While this holds, a signal ends us at once, as usual.
    is_idle: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
}

impl Interrupts {
    pub(super) fn catch() -> io::Result<Self> {
        let caught = Self { is_idle: Arc::new(true.into()), signal: Arc::default() };
        for signal in INTERRUPTS {
            register_usize(signal, Arc::clone(&caught.signal), signal as usize)?;
            register_conditional_default(signal, Arc::clone(&caught.is_idle))?;
        }
        Ok(caught)
    }

    pub(super) fn has_come(&self) -> bool {
        self.signal.load(Ordering::SeqCst) != 0
    }

    /// A signal that comes during the job ends us after it.
    pub(super) fn held_during<T>(&self, job: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        self.is_idle.store(false, Ordering::SeqCst);
        let done = job();
        self.is_idle.store(true, Ordering::SeqCst);
        if self.has_come() {
            emulate_default_handler(self.signal.load(Ordering::SeqCst) as c_int)?;
        }
        done
    }
}
