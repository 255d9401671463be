//! Duels of expressions beside plain loops, and the exact odds of large rolls.

use std::hint::black_box;

use criterion::Criterion;
use dice_core::Expression;
use fastrand::Rng;

use crate::{group, processes};

const ROUNDS: usize = 1 << 20;
const PROCESS_ROUNDS: usize = 1 << 26;
const ATTACK: &str = "r = d20; if r == 20 then 4d6 + 3 else if r + 5 >= 15 then 2d6 + 3 else 0";
const POOLS: [(&str, &str); 5] = [
    ("two counts of 30d10", "p = 30d10; count(p >= 6) - count(p == 1)"),
    ("widest set of 20d10", "highest(sets(20d10))"),
    ("straight of 12d10", "straight(12d10)"),
    ("best of six 4d6dl1", "highest(repeat(6, 4d6dl1))"),
    ("damage of 4d6 shots", "repeat(4d6, if d6 >= 3 and d6 >= 4 and d6 < 5 then d3 else 0)"),
];

fn expression(text: &str) -> Expression {
    text.parse().expect("a valid expression")
}

/// Ours is a whole process. The peer is written for these very rolls, with only the sides left to run
/// time: `totals` gets those of a d6, a d8 and a d20.
fn duel(
    criterion: &mut Criterion,
    name: &str,
    [p1, p2]: [&str; 2],
    totals: impl Fn(&mut Rng, [u32; 3]) -> [u32; 2],
) {
    let (name, rounds) = (format!("duel {name}"), PROCESS_ROUNDS.to_string());
    let words = ["duel", "--p1", p1, "--p2", p2, "--rounds", &rounds, "--threads", "1"];
    processes::time_ours(&mut group(criterion, &name, PROCESS_ROUNDS), &words);
    let mut group = group(criterion, &name, ROUNDS);
    group.bench_function("peer fastrand", |bencher| {
        bencher.iter(|| {
            let (mut rng, sides) = (Rng::with_seed(black_box(1)), black_box([6, 8, 20]));
            (0..ROUNDS).fold((0_u64, 0_u64), |wins, _| {
                let [p1, p2] = totals(&mut rng, sides);
                (wins.0 + u64::from(p1 > p2), wins.1 + u64::from(p2 > p1))
            })
        });
    });
}

fn roll(rng: &mut Rng, sides: u32) -> u32 {
    rng.u32(0..sides) + 1
}

fn exploding(rng: &mut Rng, sides: u32) -> u32 {
    let mut total = 0;
    loop {
        let face = roll(rng, sides);
        total += face;
        if face < sides {
            return total;
        }
    }
}

fn rerolled_once(rng: &mut Rng, sides: u32, up_to: u32) -> u32 {
    let face = roll(rng, sides);
    if face <= up_to { roll(rng, sides) } else { face }
}

fn attack(rng: &mut Rng, six: u32, twenty: u32) -> u32 {
    match roll(rng, twenty) {
        20 => roll(rng, six) + roll(rng, six) + roll(rng, six) + roll(rng, six) + 3,
        10.. => roll(rng, six) + roll(rng, six) + 3,
        _ => 0,
    }
}

pub(crate) fn duels(criterion: &mut Criterion) {
    duel(criterion, "3d6 d20", ["3d6", "d20"], |rng, [six, _, twenty]| {
        [roll(rng, six) + roll(rng, six) + roll(rng, six), roll(rng, twenty)]
    });
    duel(criterion, "4d6kh3 2d20kh1", ["4d6kh3", "2d20kh1"], |rng, [six, _, twenty]| {
        let [a, b, c, d] = [roll(rng, six), roll(rng, six), roll(rng, six), roll(rng, six)];
        [a + b + c + d - a.min(b).min(c).min(d), roll(rng, twenty).max(roll(rng, twenty))]
    });
    duel(criterion, "exploding", ["max(d8!,d6!)", "2d6!"], |rng, [six, eight, _]| {
        [exploding(rng, eight).max(exploding(rng, six)), exploding(rng, six) + exploding(rng, six)]
    });
    duel(criterion, "rerolled", ["2d6ro<=2", "d20ro1"], |rng, [six, _, twenty]| {
        [rerolled_once(rng, six, 2) + rerolled_once(rng, six, 2), rerolled_once(rng, twenty, 1)]
    });
    duel(criterion, "attacks", [ATTACK, ATTACK], |rng, [six, _, twenty]| {
        [attack(rng, six, twenty), attack(rng, six, twenty)]
    });
}

pub(crate) fn odds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("odds roll");
    let sums = ["100d6", "20d20kh10", "100d6kh50", "10d10!!kh3", "1000d6", "100d100"];
    let sums = sums.into_iter().chain(["1000d6dl1", "30d10!!kh15"]);
    for (name, text) in sums.map(|text| (text, text)).chain(POOLS) {
        let roll = expression(text);
        group.bench_function(name, |bencher| {
            bencher.iter(|| roll.odds().expect("odds in reach").chances().collect::<Vec<_>>())
        });
    }
}
