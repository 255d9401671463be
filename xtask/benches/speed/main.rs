//! Criterion benchmarks. Run them with `cargo xtask bench`, which adds the table of ratios.

mod engines;
mod notation;
mod peers;
mod processes;
mod rolling;
mod strategy_odds;
mod table;

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use dice_core::AnyDie;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// A group whose every iteration does `items` rolls, rounds or games.
fn group<'a>(criterion: &'a mut Criterion, name: &str, items: usize) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(items as u64));
    group
}

fn die(spelling: &str) -> AnyDie {
    spelling.parse().expect("a valid die")
}

/// A shared machine changes its speed from one second to the next. So what is set beside a peer runs in
/// short rounds, of which `cargo xtask bench` asks for many, and the rest runs once.
fn main() {
    let criterion = |warm_up_ms: u64, measure_ms: u64| {
        Criterion::default()
            .warm_up_time(Duration::from_millis(warm_up_ms))
            .measurement_time(Duration::from_millis(measure_ms))
            .sample_size(10)
            .nresamples(1_001)
            .configure_from_args()
    };
    let round = &mut criterion(20, 100);
    rolling::bench(round);
    notation::duels(round);
    engines::games(round);
    processes::games(round);
    if std::env::var_os("DICE_ROUND_ONLY").is_none() {
        let once = &mut criterion(300, 2_000);
        engines::odds(once);
        notation::odds(once);
        strategy_odds::bench(once);
        table::bench(once);
        processes::others(once);
    }
}
