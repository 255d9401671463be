/// Owen's empirical likelihood ratio for `mean`, from (value, count) pairs: a chi-square
/// statistic with one degree of freedom.
///
/// Unlike a t-test it holds for lopsided values, such as a bet that pays 999 to 1.
pub fn mean_test(values: &[(f64, u64)], mean: f64) -> f64 {
    let offsets = || values.iter().map(|&(value, count)| (value - mean, count as f64));
    let (lowest, highest) =
        offsets().fold((0.0, 0.0), |(low, high), (offset, _)| (offset.min(low), offset.max(high)));
    if lowest == 0.0 || highest == 0.0 {
        // No weighting of values that all lie on one side can give this mean.
        return if lowest == highest { 0.0 } else { f64::MAX };
    }
    // Find the tilt of the observed frequencies that moves their mean onto the claimed one.
    let (mut low, mut high) = (-1.0 / highest, -1.0 / lowest);
    for _ in 0..100 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 =
            offsets().map(|(offset, count)| count * offset / (1.0 + tilt * offset)).sum();
        if excess > 0.0 { low = tilt } else { high = tilt }
    }
    offsets().map(|(offset, count)| 2.0 * count * (low * offset).ln_1p()).sum::<f64>().max(0.0)
}
