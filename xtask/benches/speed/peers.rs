//! What a Rust user would write instead, with the dice known only at run time.

use std::hint::black_box;

use rand::distr::weighted::WeightedIndex;
use rand::distr::{Distribution, Uniform};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::weighted::WeightedAliasIndex;

/// A benchmark that any peer can run. Each gets its own copy of the loop, with its generator in a
/// local variable, so that nothing stands between it and the optimiser.
pub(crate) trait Work {
    fn run<R: Clone>(
        &mut self,
        peer: &str,
        rng: R,
        first: impl Fn(&mut R) -> u32,
        second: impl Fn(&mut R) -> u32,
    );
}

fn uniform(sides: u32) -> Uniform<u32> {
    Uniform::new_inclusive(1, black_box(sides)).expect("a die has sides")
}

/// Runs `work` with each peer's fair dice of these sizes.
pub(crate) fn fair(work: &mut impl Work, first: u32, second: u32) {
    fn with_rand(work: &mut impl Work, peer: &str, rng: impl Rng + Clone, dice: [Uniform<u32>; 2]) {
        work.run(peer, rng, move |rng| dice[0].sample(rng), move |rng| dice[1].sample(rng));
    }
    let (sides1, sides2) = black_box((first, second));
    work.run(
        "fastrand",
        fastrand::Rng::with_seed(1),
        move |rng| rng.u32(0..sides1) + 1,
        move |rng| rng.u32(0..sides2) + 1,
    );
    with_rand(
        work,
        "Uniform on SmallRng",
        SmallRng::seed_from_u64(1),
        [first, second].map(uniform),
    );
    with_rand(
        work,
        "Uniform on ChaCha8",
        ChaCha8Rng::seed_from_u64(1),
        [first, second].map(uniform),
    );
}

/// Runs `work` with a loaded die first and a fair one second.
pub(crate) fn loaded(work: &mut impl Work, weights: &[u32], sides: u32) {
    fn with_rand(
        work: &mut impl Work,
        peer: &str,
        loaded: &impl Distribution<usize>,
        fair: Uniform<u32>,
    ) {
        work.run(
            peer,
            SmallRng::seed_from_u64(1),
            |rng| loaded.sample(rng) as u32 + 1,
            move |rng| fair.sample(rng),
        );
    }
    let weights = black_box(weights.to_vec());
    with_rand(
        work,
        "WeightedIndex",
        &WeightedIndex::new(&weights).expect("valid weights"),
        uniform(sides),
    );
    with_rand(
        work,
        "alias table",
        &WeightedAliasIndex::new(weights).expect("valid weights"),
        uniform(sides),
    );
}
