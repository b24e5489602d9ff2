//! Short dense vectors. The loops fix the order of their sums, so that every instruction set
//! gives the same bits.

const LANES: usize = 16;

/// Runs `work` compiled for the best vector instructions of this processor.
/// Only what is inlined into `work` benefits.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

#[inline(always)]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) =
        (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let half: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let quarter: [f32; 4] = std::array::from_fn(|lane| half[lane] + half[lane + 4]);
    let rest: f32 = left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum();
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3]) + rest
}

/// `sum += factor * vector`
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], factor: f32, vector: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += factor * value;
    }
}

#[inline(always)]
pub fn scale(vector: &mut [f32], factor: f32) {
    vector.iter_mut().for_each(|value| *value *= factor);
}

/// Scales `vector` to unit length, unless it is zero, and returns the length that it had.
#[inline(always)]
pub fn normalise(vector: &mut [f32]) -> f32 {
    let length = dot(vector, vector).sqrt();
    if length > 0.0 {
        scale(vector, 1.0 / length);
    }
    length
}

/// Turns scores into probabilities. A score of minus infinity gives next to nothing.
#[inline(always)]
pub fn soften(scores: &mut [f32]) {
    let best = scores
        .iter()
        .copied()
        .fold(f32::MIN, |best, score| if score > best { score } else { best });
    for score in scores.iter_mut() {
        *score = exp_below_zero(*score - best);
    }
    let (chunks, rest) = scores.as_chunks::<LANES>();
    let sums = chunks
        .iter()
        .fold([0.0; LANES], |sums, chunk| std::array::from_fn(|lane| sums[lane] + chunk[lane]));
    scale(scores, 1.0 / sums.iter().chain(rest).sum::<f32>());
}

/// `exp(x)` for `x <= 0`, within 0.1% down to -10. Unlike `f32::exp` it vectorises.
#[inline(always)]
fn exp_below_zero(x: f32) -> f32 {
    let step = x.max(-40.0) / 512.0;
    (0..9).fold(1.0 + step + 0.5 * step * step, |power, _| power * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soften_agrees_with_the_exact_softmax() {
        let scores: Vec<f32> = (0..37).map(|step| 3.0 - 0.25 * step as f32).collect();
        let total: f32 = scores.iter().map(|score| score.exp()).sum();
        let mut softened = scores.clone();
        soften(&mut softened);
        for (score, probability) in scores.iter().zip(softened) {
            assert!((probability * total / score.exp() - 1.0).abs() < 1e-3);
        }
    }

    #[test]
    fn dot_covers_the_ragged_end() {
        let numbers: Vec<f32> = (1..=37).map(|number| number as f32).collect();
        assert_eq!(dot(&numbers, &numbers), (37 * 38 * 75 / 6) as f32);
    }
}
