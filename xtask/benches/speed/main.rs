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

fn main() {
    let (warm_up, measure) = (Duration::from_millis(300), Duration::from_secs(2));
    let mut criterion = Criterion::default()
        .warm_up_time(warm_up)
        .measurement_time(measure)
        .sample_size(10)
        .configure_from_args();
    rolling::bench(&mut criterion);
    engines::bench(&mut criterion);
    // These are set beside the peers of the games, so they come soon after them.
    processes::bench(&mut criterion);
    notation::bench(&mut criterion);
    strategy_odds::bench(&mut criterion);
    table::bench(&mut criterion);
    criterion.final_summary();
}
