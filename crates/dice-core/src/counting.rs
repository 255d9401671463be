//! Counting the faces of many rolls.

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Level, dispatch};

use crate::rolls::Rolls;
use crate::stream::BLOCK_ROLLS;
use crate::workers::{Split, check_count};
use crate::{AnyDie, Error, Rollable, Seed, Workers};

const CHUNK: usize = 4096;
/// Up to here, a vector pass for each face beats one scalar pass.
const FEW_FACES: usize = 32;

/// How often each face came up in the first `count` rolls, in the order of [`Rollable::weights`].
pub fn count_faces(
    die: &AnyDie,
    seed: Seed,
    count: u64,
    workers: Workers,
) -> Result<Vec<u64>, Error> {
    let rolls = Rolls::new([&die.numbered()], seed)?;
    let faces = die.weights().len();
    let split =
        Split { count: check_count(count)?, block: BLOCK_ROLLS, sequential: rolls.is_sequential() };
    // Threads share the wide counters and keep only a byte a face, to stay small on a large die.
    let totals: Vec<AtomicU64> = (0..faces).map(|_| AtomicU64::new(0)).collect();
    let states = workers.run(
        split,
        || (rolls.clone(), vec![0_u8; faces]),
        |(rolls, low_bytes), block| {
            rolls.seek(block.start);
            let size = (block.end - block.start) as usize;
            if faces <= FEW_FACES {
                count_few(rolls, size, &totals);
            } else {
                count_many(rolls, size, low_bytes, &totals);
            }
            true
        },
    );
    let mut totals: Vec<u64> = totals.into_iter().map(AtomicU64::into_inner).collect();
    for (_, low_bytes) in states {
        totals.iter_mut().zip(low_bytes).for_each(|(total, low)| *total += u64::from(low));
    }
    Ok(totals)
}

fn count_few(rolls: &mut Rolls<1>, size: usize, totals: &[AtomicU64]) {
    let mut counts = [0_u64; FEW_FACES];
    let mut buffer = [0_u8; CHUNK];
    for done in (0..size).step_by(CHUNK) {
        let faces = &mut buffer[..CHUNK.min(size - done)];
        rolls.fill([faces]);
        dispatch!(Level::new(), _ => count_equal(faces, 1, &mut counts[..totals.len()]));
    }
    for (total, count) in totals.iter().zip(counts) {
        total.fetch_add(count, Ordering::Relaxed);
    }
}

fn count_many(rolls: &mut Rolls<1>, size: usize, low_bytes: &mut [u8], totals: &[AtomicU64]) {
    let mut buffer = [0_i32; CHUNK];
    for done in (0..size).step_by(CHUNK) {
        let faces = &mut buffer[..CHUNK.min(size - done)];
        rolls.fill([faces]);
        for index in faces.iter().map(|face| *face as usize - 1) {
            low_bytes[index] = low_bytes[index].wrapping_add(1);
            if low_bytes[index] == 0 {
                totals[index].fetch_add(256, Ordering::Relaxed);
            }
        }
    }
}

/// Adds to each of `counts` the number of bytes equal to `first`, to `first + 1` and so on.
///
/// It is inlined so that it takes on the vector width of its caller.
#[inline(always)]
pub fn count_equal(bytes: &[u8], first: u8, counts: &mut [u64]) {
    const LANES: usize = 128;
    // A lane's byte counter must not wrap.
    for part in bytes.chunks(LANES * usize::from(u8::MAX)) {
        let (rows, rest) = part.as_chunks::<LANES>();
        for (value, count) in (first..=u8::MAX).zip(counts.iter_mut()) {
            let mut lanes = [0_u8; LANES];
            for row in rows {
                for lane in 0..LANES {
                    lanes[lane] += u8::from(row[lane] == value);
                }
            }
            *count += u64::from(lanes.iter().map(|&lane| u16::from(lane)).sum::<u16>());
            *count += rest.iter().filter(|&&byte| byte == value).count() as u64;
        }
    }
}
