//! Expected counts: the E-step of Baum-Welch.

use super::emissions::{LANES, Lanes};
use super::forward_backward::Observer;
use super::{Emissions, Lattice, Transitions};

/// Counts are fixed-point integers, whose sum does not depend on how threads share the text.
const ONE: f32 = (1 << 26) as f32;

/// How often each transition and each candidate is expected to have been used.
#[derive(Debug)]
pub struct Counts {
    /// `from * states + to`
    transitions: Vec<i64>,
    /// One for each slot of the emissions.
    emissions: Vec<i64>,
    log_likelihood: i128,
}

impl Counts {
    pub fn new(transitions: &Transitions, emissions: &Emissions) -> Self {
        Self {
            transitions: vec![0; transitions.states().pow(2)],
            emissions: vec![0; emissions.capacity()],
            log_likelihood: 0,
        }
    }

    /// Adds the counts of `tokens`.
    pub fn add(
        &mut self,
        lattice: &mut Lattice,
        transitions: &Transitions,
        emissions: &Emissions,
        tokens: &[u32],
    ) {
        let (table, states) = (transitions.table(), transitions.states());
        let mut tally =
            Tally { transitions: &mut self.transitions, states, product: 1.0, exponent: 0 };
        lattice.observe(transitions, emissions, tokens, &mut tally);

        // The passes leave out the certain tokens and the transitions out of them.
        for pair in lattice.columns.windows(2) {
            let (from, to, quad) =
                (pair[0].row.first_state, pair[1].row.first_state, pair[1].first().0);
            let (certain, both_certain) =
                (pair[1].is_certain(), pair[0].is_certain() & pair[1].is_certain());
            tally.add(from, to, i64::from(both_certain) * ONE as i64);
            self.emissions[quad * LANES] += i64::from(certain) * ONE as i64;
            let transition = [1.0, table.get(from, to)][usize::from(both_certain)];
            tally.likelihood(
                transition * [1.0, emissions.quads[quad].weights[0]][usize::from(certain)],
            );
        }
        for &position in &lattice.ambiguous {
            let (before, column) =
                (lattice.columns[position as usize - 1], lattice.columns[position as usize]);
            for (quad, cell) in column.quads() {
                let sums = self.emissions[quad * LANES..][..LANES].iter_mut();
                for ((sum, to), count) in
                    sums.zip(emissions.quads[quad].states).zip(lattice.cells[cell].map(fixed))
                {
                    *sum += count;
                    tally.add(before.row.first_state, to, i64::from(before.is_certain()) * count);
                }
            }
        }
        let log_likelihood = tally.product.ln() + tally.exponent as f64 * std::f64::consts::LN_2;
        self.log_likelihood += (log_likelihood * f64::from(ONE)) as i128;
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (sums, counts) in
            [(&mut self.transitions, other.transitions), (&mut self.emissions, other.emissions)]
        {
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        self.log_likelihood += other.log_likelihood;
        self
    }

    /// The counts of the transitions, row after row.
    pub fn transitions(&self) -> impl Iterator<Item = f32> {
        self.transitions.iter().map(|&count| count as f32 / ONE)
    }

    /// The count of the candidate in a slot of the emissions.
    pub fn emission(&self, slot: usize) -> f32 {
        self.emissions[slot] as f32 / ONE
    }

    /// The natural logarithm of the text's likelihood.
    pub fn log_likelihood(&self) -> f64 {
        self.log_likelihood as f64 / f64::from(ONE)
    }
}

#[inline(always)]
fn fixed(probability: f32) -> i64 {
    // Adding 2^52 leaves the rounded value in the low bits, without the range checks of `as`.
    const SHIFT: f64 = (1u64 << 52) as f64;
    ((f64::from(probability * ONE) + SHIFT).to_bits() - SHIFT.to_bits()) as i64
}

/// Keeps the likelihood as `product * 2^exponent`, which spares a logarithm for each token.
struct Tally<'a> {
    transitions: &'a mut [i64],
    states: usize,
    product: f64,
    exponent: i64,
}

impl Tally<'_> {
    #[inline(always)]
    fn add(&mut self, from: u16, to: u16, count: i64) {
        self.transitions[usize::from(from) * self.states + usize::from(to)] += count;
    }
}

impl Observer for Tally<'_> {
    #[inline(always)]
    fn likelihood(&mut self, factor: f32) {
        // Mantissas are in [1, 2), so the product seldom needs scaling down.
        const LARGE: f64 = (1u128 << 120) as f64;
        let bits = factor.to_bits();
        self.exponent += i64::from(bits >> 23) - 127;
        self.product *= f64::from(f32::from_bits(bits & 0x007f_ffff | 1f32.to_bits()));
        if self.product > LARGE {
            self.product /= LARGE;
            self.exponent += 120;
        }
    }

    #[inline(always)]
    fn transitions(&mut self, from: [u16; LANES], to: u16, probabilities: Lanes) {
        for (from, count) in from.into_iter().zip(probabilities.map(fixed)) {
            self.add(from, to, count);
        }
    }
}
