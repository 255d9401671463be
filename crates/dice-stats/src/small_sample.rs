//! Chi-square p-values for samples too small for the curve.

use dice_core::{AnyDie, RollStream, Rollable};
use statrs::function::factorial::{ln_binomial, ln_factorial};

use crate::chances;
use crate::chi_square::{Fit, MIN_EXPECTED, Method, pooled_fit};
use crate::counting::numbered;

/// The most sets of counts to go through for an exact p-value.
const MAX_ENUMERATED: f64 = 200_000.0;
/// Larger samples would take too long to simulate, and are large enough to pool.
const MAX_SIMULATED_ROLLS: u64 = 10_000;
const ROLL_BUDGET: u64 = 50_000_000;
const MAX_TRIALS: u64 = 200_000;
/// A simulation stops at this many results as extreme as the real one, when p is known to 2%.
const ENOUGH_AS_EXTREME: u64 = 2_500;
const SIMULATION_SEED: u64 = 0;

/// Tests the counts of a die's faces, by the best method that the sample allows.
pub(crate) fn fit(die: &AnyDie, counts: &[u64]) -> Fit {
    let rolls: u64 = counts.iter().sum();
    let cells = counts.iter().copied().zip(chances(die));
    let rarest =
        die.weights().map(|(_, weight)| weight).filter(|&weight| weight > 0).min().unwrap_or(1);
    let ample = u128::from(rolls) * u128::from(rarest)
        >= u128::from(MIN_EXPECTED) * u128::from(die.total_weight());
    if ample || rolls > MAX_SIMULATED_ROLLS {
        return pooled_fit(cells);
    }
    // The statistic is the sum of count^2 / chance, over the rolls, less the rolls.
    let possible = cells.filter(|&(_, chance)| chance > 0.0);
    let score: f64 = possible.clone().map(|(count, chance)| (count as f64).powi(2) / chance).sum();
    // Equal scores must count as extreme, however their sums were rounded.
    let threshold = score * (1.0 - 1e-11);
    let possible: Vec<f64> = possible.map(|(_, chance)| chance).collect();
    let df = possible.len() as u64 - 1;
    let (p_value, method) = if ln_binomial(rolls + df, df) <= MAX_ENUMERATED.ln() {
        (enumerated(&possible, rolls, threshold, ln_factorial(rolls)).min(1.0), Method::Exact)
    } else {
        (simulated(die, rolls, threshold), Method::Simulated)
    };
    Fit { chi_square: (score / rolls as f64 - rolls as f64).max(0.0), df, p_value, method }
}

/// The chance that `rolls` more, all on these faces, score at least `needed`.
fn enumerated(chances: &[f64], rolls: u64, needed: f64, ln_so_far: f64) -> f64 {
    if rolls == 0 {
        return if needed <= 0.0 { ln_so_far.exp() } else { 0.0 };
    }
    let mut sum = 0.0;
    // Choosing the next face that came up at all keeps the recursion shallow.
    for (face, chance) in chances.iter().enumerate() {
        let later = &chances[face + 1..];
        for count in if later.is_empty() { rolls } else { 1 }..=rolls {
            let ln = ln_so_far + count as f64 * chance.ln() - ln_factorial(count);
            sum += enumerated(later, rolls - count, needed - (count as f64).powi(2) / chance, ln);
        }
    }
    sum
}

/// Besag and Clifford's sequential Monte Carlo p-value.
fn simulated(die: &AnyDie, rolls: u64, threshold: f64) -> f64 {
    let inverse_chances: Vec<f64> = chances(die).map(f64::recip).collect();
    let mut stream = RollStream::new(&numbered(die), SIMULATION_SEED, 0);
    let (mut faces, mut counts) = (vec![0; rolls as usize], vec![0_u32; inverse_chances.len()]);
    let trials = MAX_TRIALS.min(ROLL_BUDGET / rolls);
    let mut as_extreme = 0;
    for trial in 1..=trials {
        stream.fill(&mut faces);
        let places = faces.iter().map(|&face| face as usize - 1);
        places.clone().for_each(|place| counts[place] += 1);
        let square = |place: usize| {
            f64::from(std::mem::take(&mut counts[place])).powi(2) * inverse_chances[place]
        };
        as_extreme += u64::from(places.map(square).sum::<f64>() >= threshold);
        if as_extreme == ENOUGH_AS_EXTREME {
            return as_extreme as f64 / trial as f64;
        }
    }
    (as_extreme + 1) as f64 / (trials + 1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn simulation_agrees_with_enumeration() {
        let die: AnyDie = "faces:-5,0,0,7,7,7,7,7".parse().unwrap();
        let chances: Vec<_> = chances(&die).collect();
        let threshold = 16.0 / chances[0] + 9.0 / chances[1] + 25.0 / chances[2] - 1e-6;
        let exact = enumerated(&chances, 12, threshold, ln_factorial(12));
        assert!((0.01..0.2).contains(&exact));
        // Five times the simulation's relative error.
        assert!((simulated(&die, 12, threshold) / exact - 1.0).abs() < 0.1);
    }
}
