//! The stream against a slow, plain reading of `docs/dice.md`, and its other promises.

use dice_core::{
    AnyDie, Die, Error, Generator, LoadedDie, RollStream, Rollable, RolledDie, Roller, Rolls, Seed,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const BLOCK: usize = 131_072;

fn words(key: [u64; 4], bits: u32) -> impl Iterator<Item = u128> {
    let mut chacha = ChaCha8Rng::from_seed(key.map(u64::to_le_bytes).concat().try_into().unwrap());
    let mut bytes = std::iter::repeat_with(move || chacha.next_u32().to_le_bytes()).flatten();
    std::iter::repeat_with(move || {
        (0..bits / 8).map(|place| u128::from(bytes.next().unwrap()) << (8 * place)).sum()
    })
}

fn plain_block(die: &AnyDie, seed: u64, stream: u64, block: u64) -> Vec<i32> {
    let mut n = 0;
    let mut ends = Vec::new();
    for (face, weight) in die.weights() {
        n += u128::from(weight);
        ends.push((n, face));
    }
    let fits = |&(w, k): &(u32, u32)| {
        let size = 1_u128 << w;
        n < size && n.checked_pow(k).is_some_and(|m| m <= size && size % m <= size / 16)
    };
    let mut choices = [16, 32, 64].into_iter().flat_map(|w| (1..=16).rev().map(move |k| (w, k)));
    let (w, k) = choices.find(fits).unwrap_or((64, 1));
    let size = 1_u128 << w;
    let good = |word: &u128| word * n.pow(k) % size >= size % n.pow(k);
    let mut spares = words([seed, stream, block, 1], w).filter(good);
    let mut words = words([seed, stream, block, 0], w)
        .map(|word| if good(&word) { word } else { spares.next().unwrap() });
    let mut rolls = Vec::new();
    while rolls.len() < BLOCK {
        let mut batch: Vec<_> = words.by_ref().take(256).collect();
        for _ in 0..k {
            for word in &mut batch {
                let draw = *word * n / size;
                *word = *word * n % size;
                rolls.push(ends[ends.partition_point(|&(end, _)| end <= draw)].1);
            }
        }
    }
    rolls.truncate(BLOCK);
    rolls
}

fn any_die() -> impl Strategy<Value = AnyDie> {
    let weights = |most: u64, length| {
        prop::collection::vec(0..most, length)
            .prop_filter_map("all zero", |list| LoadedDie::with_weights(&list).ok())
    };
    let faces = |range| {
        prop::collection::vec(range, 1..40).prop_map(|list| Die::with_faces(&list).unwrap().into())
    };
    prop_oneof![
        (1..300_u32).prop_map(|sides| Die::new(sides).unwrap().into()),
        (1..=1_000_000_u32).prop_map(|sides| Die::new(sides).unwrap().into()),
        (2..100_u32).prop_map(|sides| LoadedDie::new(sides).unwrap().into()),
        (1..=57_u32).prop_flat_map(move |bits| weights(1 << bits, 1..60)).prop_map(AnyDie::from),
        (126..131_u64)
            .prop_map(|total| LoadedDie::with_weights(&[1, total - 2, 1]).unwrap().into()),
        weights(9, 1..9).prop_map(AnyDie::from),
        faces(-9..9),
        (1..65_000_u64).prop_map(|weight| LoadedDie::with_weights(&[
            weight,
            0,
            1,
            65_000 - weight
        ])
        .unwrap()
        .into()),
        faces(i32::MIN..i32::MAX),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_stream_is_what_the_manual_says(die in any_die(), seed: u64, number: u64, block in 0..1_u64 << 40) {
        let mut stream = RollStream::new(&die, seed, number);
        stream.seek(block * BLOCK as u64);
        let mut rolls = vec![0; 2 * BLOCK];
        stream.fill(&mut rolls);
        prop_assert!(rolls == [block, block + 1].map(|block| plain_block(&die, seed, number, block)).concat());
    }

    #[test]
    fn any_way_of_taking_rolls_gives_the_same(sides in 1..=255_u32, seed: u64, start in BLOCK - 3000..BLOCK + 9, sizes in prop::collection::vec(0..700_usize, 9)) {
        let die = Die::new(sides).unwrap();
        let mut one_by_one = RollStream::new(&die, seed, 0).skip(start);
        let mut mixed = RollStream::new(&die, seed, 0);
        mixed.seek(start as u64);
        for size in sizes {
            let (mut wide, mut bytes) = (vec![0; size], vec![0; size]);
            mixed.fill(&mut wide);
            mixed.fill_u8(&mut bytes).unwrap();
            wide.extend(bytes.into_iter().map(i32::from).chain([mixed.roll()]));
            prop_assert_eq!(wide, one_by_one.by_ref().take(2 * size + 1).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_die_survives_its_spelling(die in any_die()) {
        prop_assert_eq!(die.to_string().parse::<AnyDie>().unwrap(), die);
    }
}

#[test]
fn equal_weights_roll_alike_however_spelled() {
    let rolls = |spelling: &str| {
        RollStream::new(&spelling.parse::<AnyDie>().unwrap(), 3, 0).take(999).collect::<Vec<_>>()
    };
    assert_eq!(rolls("weights:2,2,2,2,2,2"), rolls("6"));
    assert_eq!(rolls("faces:6,5,4,3,2,1"), rolls("6"));
    assert_eq!(rolls("weights:0.5,1,1.5"), rolls("loaded:3"));
}

#[test]
fn bytes_are_refused_for_faces_that_do_not_fit() {
    for spelling in ["256", "faces:-1,0"] {
        let mut stream = RollStream::new(&spelling.parse::<AnyDie>().unwrap(), 0, 0);
        assert_eq!(stream.fill_u8(&mut [0]), Err(Error::FacesExceedByte));
    }
}

#[test]
fn rolled_dice_have_a_stream_each() {
    let (die, mut roller) = (Die::new(1000).unwrap(), Roller::new(Seed::new(8)));
    for number in 0..2 {
        let mut rolled = RolledDie::new(&die, &mut roller).unwrap();
        let mut stream = RollStream::new(&die, 8, number);
        assert_eq!(rolled.face(), stream.roll());
        rolled.roll();
        assert_eq!(rolled.face(), stream.roll());
    }
}

#[test]
fn a_set_of_rolls_is_a_pair_of_streams() {
    let die = AnyDie::from(Die::new(1000).unwrap());
    let mut rolls = Rolls::new([&die, &die], Seed::new(4)).unwrap();
    rolls.roll();
    rolls.start_set(7);
    assert_eq!(rolls.roll(), [14, 15].map(|number| RollStream::new(&die, 4, number).roll()));
}

#[test]
fn later_sets_of_a_c_generator_take_their_seed_from_the_keystream() {
    let die = AnyDie::from(Die::new(1_000_000).unwrap());
    let glibc = |seed: i128| {
        Rolls::new([&die], Seed::with_generator(Generator::Glibc, seed).unwrap()).unwrap()
    };
    let mut rolls = glibc(-1);
    rolls.start_set(3);
    let derived = words([u32::MAX.into(), 3, 0, 2], 32).next().unwrap();
    assert_eq!(rolls.roll(), glibc(derived as i128).roll());
}

#[test]
fn a_stream_says_that_it_is_endless() {
    assert_eq!(RollStream::new(&Die::default(), 0, 0).size_hint(), (usize::MAX, None));
}

#[test]
fn dice_at_the_edge_of_a_word_width_are_what_the_manual_says() {
    for spelling in
        ["256", "65535", "65536", "weights:1,4294967294", "weights:2147483647,2147483649"]
    {
        let die: AnyDie = spelling.parse().unwrap();
        assert!(
            RollStream::new(&die, 1, 0).take(BLOCK).eq(plain_block(&die, 1, 0, 0)),
            "{spelling}"
        );
    }
}
