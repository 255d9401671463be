//! What seeds roll. These vectors are a released promise: never regenerate them.

use dice_core::{AnyDie, RollStream};

/// Die, seed, stream, the first rolls, those around the first block edge, and a hash of 140,000.
type Vector = (&'static str, u64, u64, [i32; 4], [i32; 4], u64);

#[rustfmt::skip]
const VECTORS: &[Vector] = &[
    ("d6", 6, 0, [4, 3, 3, 1], [4, 3, 3, 2], 0x2cd82613c3657c7b), // 1393 rejections
    ("d2", 0, 0, [1, 1, 1, 2], [1, 1, 1, 1], 0x0f4643ee545faca1), // 0 rejections
    ("d20", 18446744073709551615, 1, [17, 1, 8, 12], [1, 19, 4, 12], 0x0506ceb384354e04), // 1069 rejections
    ("d1000", 9007199254740993, 0, [129, 704, 168, 646], [526, 39, 410, 21], 0x7f4d7371cc963f3c), // 1151 rejections
    ("d40000", 1, 2, [7549, 13190, 10710, 11061], [6354, 4721, 21803, 16185], 0x83795098324987c0), // 0 rejections
    ("d1000000", 1, 0, [628561, 381490, 929032, 294928], [840767, 320333, 857102, 396420], 0x983ac78b2c3349a6), // 20 rejections
    ("loaded:8", 6, 1, [5, 6, 8, 6], [3, 7, 4, 7], 0xb18e35aca309e573), // 774 rejections
    ("loaded:1000000", 2, 0, [988148, 364899, 650007, 963577], [320476, 496248, 241617, 365244], 0xfd8f6b9708a1ab14), // 0 rejections
    ("weights:3e18,1,4e18", 3, 0, [3, 1, 3, 1], [3, 3, 3, 1], 0x2eabeca5a3477148), // 33828 rejections
    ("faces:-1,0,0,4", 4, 18446744073709551615, [-1, 4, 0, -1], [4, 0, 0, 4], 0xbe225cc5e247ac2e), // 0 rejections
];

#[test]
fn seeds_roll_what_they_always_have() {
    for &(spelling, seed, stream, first, at_edge, hash) in VECTORS {
        let die: AnyDie = spelling.parse().unwrap();
        let rolls: Vec<_> = RollStream::new(&die, seed, stream).take(140_000).collect();
        assert_eq!(rolls[..4], first, "{spelling}");
        assert_eq!(rolls[131_070..131_074], at_edge, "{spelling}");
        let mix = |hash: u64, &roll: &i32| hash.wrapping_mul(1_000_003).wrapping_add(roll as u64);
        assert_eq!(rolls.iter().fold(0, mix), hash, "{spelling}");
    }
}
