//! A row of whole numbers of one width, side by side in memory. Adding up many short numbers is several
//! times as fast in it as in big integers that each have their own.

use num_bigint::{BigInt, BigUint};

pub(super) struct WideRow {
    /// The digits of each number, from the lowest.
    digits: Vec<u64>,
    width: usize,
}

impl WideRow {
    /// No number will have more than this many bits. Those past its end are 0.
    pub(super) fn new(bits: u64) -> Self {
        Self { digits: Vec::new(), width: bits.div_ceil(64).max(1) as usize }
    }

    pub(super) fn one() -> Self {
        Self { digits: vec![1], width: 1 }
    }

    /// Adds `factor` times each number of `other` to the number that is `offset` places further on.
    pub(super) fn add_times(&mut self, offset: usize, other: &Self, factor: &[u64]) {
        let end = (offset + other.digits.len() / other.width) * self.width;
        self.digits.resize(self.digits.len().max(end), 0);
        let sums = self.digits[offset * self.width..].chunks_exact_mut(self.width);
        for (sum, number) in sums.zip(other.digits.chunks_exact(other.width)) {
            for (place, &digit) in number.iter().enumerate().filter(|&(_, &digit)| digit > 0) {
                add_product(&mut sum[place..], factor, digit);
            }
        }
    }

    pub(super) fn numbers(&self) -> Vec<BigInt> {
        let halves = |digits: &[u64]| {
            digits.iter().flat_map(|&digit| [digit as u32, (digit >> 32) as u32]).collect()
        };
        self.digits
            .chunks_exact(self.width)
            .map(|digits| BigUint::new(halves(digits)).into())
            .collect()
    }
}

#[inline]
fn add_product(sum: &mut [u64], factor: &[u64], digit: u64) {
    let mut carry = 0;
    for (place, sum) in sum.iter_mut().enumerate() {
        let product = u128::from(factor.get(place).copied().unwrap_or(0)) * u128::from(digit);
        let total = product + u128::from(*sum) + carry;
        (*sum, carry) = (total as u64, total >> 64);
    }
}
