//! Short dense vectors. The loops fix the order of their sums, so that every instruction set
//! gives the same bits.

pub const LANES: usize = 16;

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

    let rest: f32 = left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum();
    reduce(sums, |a, b| a + b) + rest
}

#[inline(always)]
fn reduce(lanes: [f32; LANES], combine: impl Fn(f32, f32) -> f32) -> f32 {
    // Seeing the last steps, the compiler would narrow the caller's whole loop to two lanes.
    let lanes = std::hint::black_box(lanes);
    let quarter: [f32; 4] = std::array::from_fn(|at| {
        combine(combine(lanes[at], lanes[at + 8]), combine(lanes[at + 4], lanes[at + 12]))
    });
    combine(combine(quarter[0], quarter[2]), combine(quarter[1], quarter[3]))
}

/// Combines all of `values`, and `start`, in any order.
#[inline(always)]
fn fold(values: &[f32], start: f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut result = start;
    if let Some((&first, others)) = chunks.split_first() {
        let mut lanes = first;
        for chunk in others {
            lanes = std::array::from_fn(|lane| combine(lanes[lane], chunk[lane]));
        }
        result = combine(result, reduce(lanes, &combine));
    }
    for &value in rest {
        result = combine(result, value);
    }
    result
}

#[inline(always)]
pub fn largest(values: &[f32]) -> f32 {
    fold(values, f32::MIN, |a, b| if b > a { b } else { a })
}

/// Where the largest value is; of equal ones, the first.
#[inline(always)]
pub fn position_of_max(values: &[f32]) -> usize {
    let mut best = (values[0], 0);
    for (position, &value) in values.iter().enumerate().skip(1) {
        best = std::hint::select_unpredictable(value > best.0, (value, position), best);
    }
    best.1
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
    let best = largest(scores);
    for score in scores.iter_mut() {
        *score = exp_below_zero(*score - best);
    }
    scale(scores, 1.0 / fold(scores, 0.0, |a, b| a + b));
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
