//! The hot roll loop.

use std::hint::black_box;

use criterion::Criterion;
use dice_core::{LoadedDie, RollStream, Rollable};

use crate::peers::{self, Work};
use crate::{Group, die, group};

const ROLLS: usize = 4096;

/// Fills a buffer of the same type as ours.
struct Fill<'a, T>(Group<'a>, Vec<T>);

trait Narrow: Copy {
    fn narrow(face: u32) -> Self;
}

impl Narrow for u8 {
    fn narrow(face: u32) -> Self {
        face as Self
    }
}

impl Narrow for i32 {
    fn narrow(face: u32) -> Self {
        face as Self
    }
}

impl<T: Narrow> Work for Fill<'_, T> {
    fn run<R: Clone>(
        &mut self,
        peer: &str,
        mut rng: R,
        roll: impl Fn(&mut R) -> u32,
        _: impl Fn(&mut R) -> u32,
    ) {
        let Self(group, faces) = self;
        group.bench_function(format!("peer {peer}"), |bencher| {
            bencher.iter(|| {
                let mut local = rng.clone();
                faces.iter_mut().for_each(|face| *face = T::narrow(roll(&mut local)));
                rng = local;
                black_box(&faces);
            });
        });
    }
}

struct OneAtATime<'a>(Group<'a>);

impl Work for OneAtATime<'_> {
    fn run<R: Clone>(
        &mut self,
        peer: &str,
        mut rng: R,
        roll: impl Fn(&mut R) -> u32,
        _: impl Fn(&mut R) -> u32,
    ) {
        self.0.bench_function(format!("peer {peer}"), |bencher| {
            bencher.iter(|| {
                let mut local = rng.clone();
                let sum: u32 = (0..ROLLS).map(|_| roll(&mut local)).sum();
                rng = local;
                sum
            });
        });
    }
}

fn fill_i32(group: &mut Group, name: &str, die: &impl Rollable) {
    let (mut stream, mut faces) = (RollStream::new(die, 1, 0), vec![0; ROLLS]);
    group.bench_function(name, |bencher| bencher.iter(|| stream.fill(black_box(&mut faces))));
}

pub(crate) fn bench(criterion: &mut Criterion) {
    for sides in [6, 20] {
        let mut work = Fill(group(criterion, &format!("fill d{sides}"), ROLLS), vec![0_u8; ROLLS]);
        let die = die(&sides.to_string());
        let mut stream = RollStream::new(&die, 1, 0);
        work.0.bench_function("ours", |bencher| {
            bencher.iter(|| stream.fill_u8(black_box(&mut work.1)))
        });
        if sides == 6 {
            fill_i32(&mut work.0, "ours as i32", &die);
        }
        peers::fair(&mut work, sides, sides);
    }
    for sides in [1_000, 1_000_000] {
        let mut work = Fill(group(criterion, &format!("fill d{sides}"), ROLLS), vec![0_i32; ROLLS]);
        fill_i32(&mut work.0, "ours", &die(&sides.to_string()));
        peers::fair(&mut work, sides, sides);
    }

    let weights: Vec<u32> = (0..1000).map(|face| 1 + face * 7919 % 997).collect();
    let loaded =
        LoadedDie::with_weights(&weights.iter().map(|&weight| weight.into()).collect::<Vec<_>>());
    let mut work = Fill(group(criterion, "fill 1000 weights", ROLLS), vec![0_i32; ROLLS]);
    fill_i32(&mut work.0, "ours", &loaded.expect("valid weights"));
    peers::loaded(&mut work, &weights, 6);
    drop(work);

    let mut work = OneAtATime(group(criterion, "one d6 at a time", ROLLS));
    let mut stream = RollStream::new(&die("6"), 1, 0);
    work.0.bench_function("ours", |bencher| {
        bencher.iter(|| (0..ROLLS).map(|_| stream.roll()).sum::<i32>())
    });
    peers::fair(&mut work, 6, 6);
}
