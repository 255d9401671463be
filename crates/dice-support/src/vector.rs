//! Vector code that more than one crate needs.

use fearless_simd::Level;

/// Starts on a cache line, so that no vector of it straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// So many items of `store`, starting on a cache line. It grows to hold them.
#[inline]
pub fn aligned_room<T: Copy + Default>(store: &mut Vec<T>, length: usize) -> &mut [T] {
    let line = align_of::<Aligned<T>>();
    store.resize(store.len().max(length + line), T::default());
    let start = store.as_ptr().align_offset(line).min(line);
    &mut store[start..][..length]
}

/// Every instruction set that this machine can run, narrowest first, for tests to compare.
pub fn every_level() -> Vec<Level> {
    let widest = Level::new();
    let mut levels = vec![Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(widest.as_sse2().map(Level::Sse2));
        levels.extend(widest.as_sse4_2().map(Level::Sse4_2));
        levels.extend(widest.as_avx2().map(Level::Avx2));
    }
    levels.push(widest);
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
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

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;

    #[test]
    fn every_level_counts_what_a_plain_loop_does() {
        let bytes: Vec<u8> = (0..70_001_u64).map(|n| (n * n % 13 / 3) as u8).collect();
        let plain = [1, 2, 3].map(|value| bytes.iter().filter(|&&b| b == value).count() as u64);
        for level in every_level() {
            let mut counts = [0; 3];
            dispatch!(level, _ => count_equal(&bytes, 1, &mut counts));
            assert_eq!(counts, plain, "{level:?}");
        }
    }
}
