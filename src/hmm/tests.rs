//! The algorithms against an enumeration of every path through small random models.

use super::*;
use crate::rows::{Entry, Rows};

struct Case {
    transitions: Transitions,
    rows: Rows<Entry>,
    tokens: Vec<u32>,
}

impl Case {
    fn random(seed: u64, length: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let states = random.usize(2..11);
        let weights = (0..states * states).map(|_| random.f32().powi(4) + 1e-4).collect();
        let mut emissions = Rows::default();
        emissions.push([Entry::new(0, 1.0)]);
        for _ in 0..5 {
            let width = random.usize(1..states);
            let chosen = random.choose_multiple(1..states, width);
            emissions.push(
                chosen.into_iter().map(|state| Entry::new(state, random.f32().powi(3) + 1e-5)),
            );
        }
        let words = (0..length).map(|_| random.u32(0..6));
        let tokens = [BOUNDARY].into_iter().chain(words).chain([BOUNDARY]).collect();
        Self { transitions: Transitions::from_weights(states, weights), rows: emissions, tokens }
    }

    fn small() -> impl Iterator<Item = Self> {
        (0..300).map(|seed| Self::random(seed, seed as usize % 6))
    }

    /// Every path, as indexes into the emissions' items, with its probability.
    fn paths(&self) -> Vec<(Vec<usize>, f64)> {
        let items = self.rows.items();
        let mut paths = vec![(vec![0], 1.0)];
        for &token in &self.tokens[1..] {
            let longer = paths.iter().flat_map(|(path, probability): &(Vec<usize>, f64)| {
                self.rows.span(token as usize).map(move |next| {
                    let step =
                        self.transitions.after(items[path[path.len() - 1]].at())[items[next].at()];
                    (
                        [&path[..], &[next]].concat(),
                        probability * f64::from(step) * f64::from(items[next].value),
                    )
                })
            });
            paths = longer.collect();
        }
        paths
    }

    fn emissions(&self) -> Emissions {
        let mut emissions = Emissions::with_logs();
        for row in self.rows.iter() {
            emissions.push(row);
        }
        emissions
    }

    fn viterbi(&self) -> Vec<u32> {
        let mut path = Vec::new();
        Lattice::default().viterbi(&self.transitions, &self.emissions(), &self.tokens, &mut path);
        path
    }

    fn counts(&self) -> Counts {
        let mut counts = Counts::new(&self.transitions, &self.emissions());
        counts.add(&mut Lattice::default(), &self.transitions, &self.emissions(), &self.tokens);
        counts
    }
}

fn assert_close(got: f64, want: f64) {
    assert!((got - want).abs() < 1e-4, "got {got}, want {want}");
}

#[test]
fn viterbi_finds_the_most_probable_path() {
    for case in Case::small() {
        let (paths, found) = (case.paths(), case.viterbi());
        let is_found = |path: &[usize]| {
            path.iter().map(|&item| case.rows.items()[item].index).eq(found.iter().copied())
        };
        let probability = paths.iter().find(|(path, _)| is_found(path)).unwrap().1;
        assert_close(probability.ln(), paths.iter().map(|path| path.1).fold(0.0, f64::max).ln());
    }
}

#[test]
fn posteriors_are_the_shares_of_the_paths_through_each_candidate() {
    let mut lattice = Lattice::default();
    for case in Case::small() {
        let paths = case.paths();
        let total: f64 = paths.iter().map(|path| path.1).sum();
        lattice.forward_backward(&case.transitions, &case.emissions(), &case.tokens);
        for (position, &token) in case.tokens.iter().enumerate() {
            for (item, &posterior) in
                case.rows.span(token as usize).zip(lattice.posteriors(position))
            {
                let through: f64 = paths
                    .iter()
                    .filter(|(path, _)| path[position] == item)
                    .map(|path| path.1)
                    .sum();
                assert_close(posterior.into(), through / total);
            }
        }
    }
}

#[test]
fn expected_counts_and_likelihood_are_sums_over_all_paths() {
    for case in Case::small() {
        let (paths, items, states) = (case.paths(), case.rows.items(), case.transitions.states());
        let total: f64 = paths.iter().map(|path| path.1).sum();
        let (mut transitions, mut emissions) = (vec![0.0; states * states], vec![0.0; items.len()]);
        for (path, probability) in &paths {
            for step in path.windows(2) {
                transitions[items[step[0]].at() * states + items[step[1]].at()] +=
                    probability / total;
                emissions[step[1]] += probability / total;
            }
        }
        let counts = case.counts();
        assert_close(counts.log_likelihood(), total.ln());
        counts
            .transitions()
            .zip(transitions)
            .for_each(|(got, want)| assert_close(got.into(), want));
        let slots = (0..case.rows.len() as u32).flat_map(|token| case.emissions().slots(token));
        slots
            .zip(emissions)
            .for_each(|(slot, want)| assert_close(counts.emission(slot).into(), want));
    }
}

#[test]
fn a_sentence_of_300_000_ambiguous_tokens_neither_underflows_nor_overflows() {
    const LENGTH: usize = 300_000;
    // Every transition is a third, so the tokens are independent and the answers are plain.
    let rows = [vec![Entry::new(0, 1.0)], vec![Entry::new(1, 1e-9), Entry::new(2, 1.001e-9)]];
    let case = Case {
        transitions: Transitions::from_weights(3, vec![1.0; 9]),
        rows: rows.into_iter().collect(),
        tokens: [vec![BOUNDARY], vec![1; LENGTH], vec![BOUNDARY]].concat(),
    };
    assert!(case.viterbi()[1..=LENGTH].iter().all(|&state| state == 2));
    let counts = case.counts();
    assert_close(counts.log_likelihood() / LENGTH as f64, (2.001e-9f64 / 3.0).ln());
    assert_close(
        f64::from(counts.emission(case.emissions().slots(1).start)) / LENGTH as f64,
        1.0 / 2.001,
    );
}
