//! The roll stream. `docs/dice.md` specifies it, and what it rolls must never change.

mod abreast;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod face;
mod face_map;
mod keystream;
mod packing;
mod short_words;
mod spares;
mod words;

use std::fmt;

use fearless_simd::{Level, Simd, dispatch};

pub(crate) use self::face::Face;
use self::face_map::FaceMap;
pub(crate) use self::keystream::derived_seed;
use self::packing::{Packing, Width};
use self::words::{BATCH_WORDS, Batch, Word};
use crate::weights::Weights;
use crate::{AnyDie, Error, Rollable};

/// The keystream is computed this many bytes at a time.
type Burst = [u64; 32];

/// The first line of every state of the cipher.
const CHACHA_CONSTANTS: &[u8; 16] = b"expand 32-byte k";
const DOUBLE_ROUNDS: usize = 4;

/// A row is one draw from each word of a batch.
pub(crate) const ROW: usize = BATCH_WORDS;
const BLOCK_ROWS: u32 = (RollStream::BLOCK_ROLLS / ROW as u64) as u32;

/// All that sampling needs to know of a die, worked out once when the die is made.
#[derive(PartialEq, Eq)]
pub(crate) struct Sampler {
    packing: Packing,
    faces: FaceMap,
}

impl Sampler {
    pub(crate) fn new(weights: &Weights) -> Self {
        Self { packing: Packing::new(weights.total()), faces: FaceMap::new(weights) }
    }

    /// Draws are below this number, the total weight.
    #[inline]
    pub(crate) fn range(&self) -> u64 {
        self.packing.range
    }

    #[inline]
    pub(crate) fn face(&self, draw: u64) -> i32 {
        self.faces.face(draw)
    }
}

/// The endless, exactly unbiased rolls of one die.
///
/// They depend on the die, the seed and the stream number alone: not on the machine, the release,
/// or whether they are taken one at a time or in bulk. Give each die its own stream number.
///
/// ```
/// use dice_core::{Die, RollStream};
///
/// let one_by_one: Vec<i32> = RollStream::new(&Die::default(), 6, 0).take(1000).collect();
/// let mut at_once = [0; 1000];
/// RollStream::new(&Die::default(), 6, 0).fill(&mut at_once);
/// assert_eq!(one_by_one, at_once);
/// ```
#[derive(Clone)]
pub struct RollStream {
    rows: Rows,
    /// The current row, of which `taken` rolls have been handed out.
    row: [i32; ROW],
    taken: usize,
}

impl RollStream {
    /// The rolls in a block. [`RollStream::seek`] reaches the start of one without rolling at all.
    pub const BLOCK_ROLLS: u64 = 1 << 17;

    /// The stream, at its first roll.
    pub fn new(die: &impl Rollable, seed: u64, stream: u64) -> Self {
        let rows = Rows {
            die: die.as_ref().clone(),
            level: Level::new(),
            seed,
            stream,
            next_block: 0,
            left_in_block: 0,
            left_in_batch: 0,
            batch: Batch::new(),
            short_ranges: [die.total_weight() as u16; ROW],
        };
        Self { rows, row: [0; ROW], taken: ROW }
    }

    /// The next roll.
    #[inline]
    pub fn roll(&mut self) -> i32 {
        let mut taken = self.taken;
        if taken >= ROW {
            self.next_row();
            taken = 0;
        }
        self.taken = taken + 1;
        self.row[taken]
    }

    /// Fills `faces` with the next rolls.
    pub fn fill(&mut self, faces: &mut [i32]) {
        self.fill_as(faces);
    }

    /// Fills `faces` with the next rolls of a die whose faces lie within 0 to 255. This is the
    /// fastest way to roll.
    pub fn fill_u8(&mut self, faces: &mut [u8]) -> Result<(), Error> {
        check_fits_byte(&self.rows.die)?;
        self.fill_as(faces);
        Ok(())
    }

    /// Goes to the roll at `position`, counted from 0. The time does not grow with the distance.
    pub fn seek(&mut self, position: u64) {
        self.rows.next_block = position / Self::BLOCK_ROLLS;
        self.rows.left_in_block = 0;
        self.taken = ROW;
        let within = (position % Self::BLOCK_ROLLS) as usize;
        for skipped in (0..within).step_by(ROW) {
            self.next_row();
            self.taken = ROW.min(within - skipped);
        }
    }

    /// Goes to the first roll of another stream of the same die and seed.
    pub(crate) fn restart(&mut self, stream: u64) {
        self.rows.stream = stream;
        self.seek(0);
    }

    /// The next rolls: at least one, and none of them taken yet.
    #[inline]
    pub(crate) fn coming(&mut self) -> &[i32] {
        if self.taken >= ROW {
            self.next_row();
        }
        &self.row[self.taken..]
    }

    /// Takes the rolls that are [coming](Self::coming), up to the last so many.
    #[inline]
    pub(crate) fn take_all_but(&mut self, left: usize) {
        self.taken = ROW - left;
    }

    pub(crate) fn fill_as<F: Face>(&mut self, faces: &mut [F]) {
        let (head, rest) = faces.split_at_mut(faces.len().min(ROW - self.taken));
        self.copy_from_row(head);
        let (whole_rows, tail) = rest.as_chunks_mut::<ROW>();
        self.rows.write(whole_rows);
        if !tail.is_empty() {
            self.next_row();
            self.copy_from_row(tail);
        }
    }

    fn copy_from_row<F: Face>(&mut self, faces: &mut [F]) {
        for (face, &rolled) in faces.iter_mut().zip(&self.row[self.taken..]) {
            *face = F::narrow(rolled);
        }
        self.taken += faces.len();
    }

    #[cold]
    fn next_row(&mut self) {
        self.rows.write(std::slice::from_mut(&mut self.row));
        self.taken = 0;
    }
}

pub(crate) fn check_fits_byte(die: &AnyDie) -> Result<(), Error> {
    let (lowest, highest) = die.face_range().into_inner();
    u8::try_from(lowest).and(u8::try_from(highest)).map(drop).map_err(|_| Error::FacesExceedByte)
}

impl Iterator for RollStream {
    type Item = i32;

    #[inline]
    fn next(&mut self) -> Option<i32> {
        Some(self.roll())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl fmt::Debug for RollStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rows { die, seed, stream, .. } = &self.rows;
        write!(f, "RollStream({die}, seed {seed}, stream {stream})")
    }
}

/// The stream as whole rows, which is how the vector code sees it.
#[derive(Clone)]
struct Rows {
    die: AnyDie,
    level: Level,
    seed: u64,
    stream: u64,
    next_block: u64,
    left_in_block: u32,
    left_in_batch: u32,
    batch: Batch,
    /// The range for each word, as the 16-bit kernel wants it.
    short_ranges: [u16; ROW],
}

impl Rows {
    /// Were it inlined, every crate that rolls would compile all the kernels again.
    #[inline(never)]
    fn write<F: Face>(&mut self, rows: &mut [[F; ROW]]) {
        match self.die.sampler().packing.width {
            Width::Bits16 => dispatch!(self.level, simd => self.write_from::<u16, F>(simd, rows)),
            Width::Bits32 => dispatch!(self.level, simd => self.write_from::<u32, F>(simd, rows)),
            Width::Bits64 => dispatch!(self.level, simd => self.write_from::<u64, F>(simd, rows)),
        }
    }

    #[inline(always)]
    fn write_from<W: Word, F: Face>(&mut self, simd: impl Simd, mut rows: &mut [[F; ROW]]) {
        let Sampler { packing, faces } = self.die.sampler();
        while !rows.is_empty() {
            if self.left_in_block == 0 {
                self.batch.start_block(self.level, self.seed, self.stream, self.next_block);
                self.next_block += 1;
                (self.left_in_block, self.left_in_batch) = (BLOCK_ROWS, 0);
            }
            if self.left_in_batch == 0 {
                self.batch.refill::<W>(simd, packing);
                self.left_in_batch = packing.draws;
            }
            let count = rows.len().min(self.left_in_block.min(self.left_in_batch) as usize);
            self.left_in_block -= count as u32;
            self.left_in_batch -= count as u32;
            let of_this_batch;
            (of_this_batch, rows) = rows.split_at_mut(count);
            let (words, range) = (self.batch.words::<W>(), W::wrap(packing.range));
            faces.write_rows(simd, words, range, &self.short_ranges, of_this_batch);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_rolls_the_same() {
        let dice =
            ["6", "20", "1000", "1000000", "loaded:8", "loaded:20", "loaded:100", "loaded:1000000"];
        for spelling in
            dice.into_iter().chain(["weights:1,2e5,3", "weights:3e18,1,4e18", "faces:-9,0,70000"])
        {
            let die: AnyDie = spelling.parse().unwrap();
            let roll = |level| {
                let mut stream = RollStream::new(&die, 1, 2);
                stream.rows.level = level;
                let (mut wide, mut narrow) = (vec![0_i32; 140_000], vec![0_u8; 140_000]);
                stream.fill(&mut wide);
                let filled = stream.fill_u8(&mut narrow);
                for number in (0..20).chain([u64::from(u32::MAX), 1 << 32, u64::MAX]) {
                    stream.restart(number);
                    wide.extend(stream.by_ref().take(6_000));
                }
                (wide, filled, narrow)
            };
            for level in dice_support::vector::every_level() {
                assert!(roll(level) == roll(Level::baseline()), "{spelling} at {level:?}");
            }
        }
    }
}
