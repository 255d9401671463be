use std::io::{self, IsTerminal};
use std::sync::Once;
use std::time::Duration;

use dice_core::Workers;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A run that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(250);

/// Does bulk work of `total` items, with a progress bar if standard error is a terminal.
pub(crate) fn with_progress<T>(
    threads: Option<u16>,
    total: u64,
    work: impl FnOnce(Workers) -> T,
) -> T {
    let workers = Workers::default().threads(threads.map_or(0, usize::from));
    if !io::stderr().is_terminal() {
        return work(workers);
    }
    let style = ProgressStyle::with_template("[{wide_bar}] {percent:>3}%, {eta} left");
    let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "));
    let shown = Once::new();
    let result = work(workers.on_progress(&|done| {
        if !shown.is_completed() && bar.elapsed() > PATIENCE {
            shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(done);
    }));
    bar.finish_and_clear();
    result
}
