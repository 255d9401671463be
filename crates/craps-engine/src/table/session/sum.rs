//! Sums of any size, which allocate only when they outgrow 128 bits.

use num_bigint::BigInt;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Sum {
    recent: i128,
    earlier: BigInt,
}

impl Sum {
    #[inline]
    pub(super) fn add_product(&mut self, one: i128, other: i128) {
        match one.checked_mul(other).and_then(|product| product.checked_add(self.recent)) {
            Some(sum) => self.recent = sum,
            None => self.earlier += BigInt::from(one) * other + std::mem::take(&mut self.recent),
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.earlier += other.total();
    }

    pub(super) fn total(&self) -> BigInt {
        &self.earlier + self.recent
    }
}

impl PartialEq for Sum {
    fn eq(&self, other: &Self) -> bool {
        self.total() == other.total()
    }
}

impl Eq for Sum {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stays_exact_past_128_bits() {
        let (mut sum, mut plain) = (Sum::default(), BigInt::ZERO);
        for (one, other) in
            [(3, -4), (i128::MAX, 1), (i128::MAX, 1), (i128::MIN, i128::MAX), (5, 7)]
        {
            sum.add_product(one, other);
            plain += BigInt::from(one) * other;
            assert_eq!(sum.total(), plain);
        }
    }
}
