//! Transition probabilities from sparse counts, by Witten-Bell smoothing on both sides.
//!
//! States nest in tags, and tags in parts of speech. What follows a state backs off to what follows
//! its tag, and that to what follows its part of speech. Each of those predicts in three steps too:
//! the next part of speech, the tag within it, and the state within that.

use super::estimate::Frame;
use crate::hmm::Transitions;
use crate::learn::dense::add_scaled;

/// Factors on Witten-Bell's reserve, for parts of speech, tags and states: by the level of the
/// context, and by the level of what is predicted.
const CAUTION_AFTER: [f32; 3] = [5.0, 1.0, 3.0];
const CAUTION_BEFORE: [f32; 3] = [1.0, 1.0, 3.0];

/// For each level from the coarsest, each node's parent at the level above.
struct Hierarchy([Vec<usize>; 3]);

/// A value for each node of each level.
type Levels = [Vec<f32>; 3];

/// `state_totals` is how common each state is, which is the last resort.
pub(super) fn smoothed_transitions(
    frame: &Frame,
    mut counts: Vec<f32>,
    state_totals: &[f32],
) -> Transitions {
    let states = frame.states.len();
    let mut head_of: Vec<usize> =
        frame.words.tags.heads().into_iter().map(|head| head as usize + 1).collect();
    head_of.push(0);
    let heads = head_of.iter().max().map_or(0, |last| last + 1);
    let tag_of = (0..states as u32).map(|state| frame.states.tag(state).into()).collect();
    let hierarchy = Hierarchy([vec![0; heads], head_of, tag_of]);
    let [_, head_of, tag_of] = &hierarchy.0;

    let pooled = |rows: &[f32], group_of: &[usize], groups: usize| {
        let mut sums = vec![0.0; groups * states];
        rows.chunks_exact(states)
            .zip(group_of)
            .for_each(|(row, group)| add_scaled(&mut sums[group * states..][..states], 1.0, row));
        sums
    };
    let after_tags = pooled(&counts, tag_of, head_of.len());
    let after_heads = pooled(&after_tags, head_of, heads);

    let anywhere = hierarchy.shares(state_totals);
    let by_head: Vec<Levels> = after_heads
        .chunks_exact(states)
        .map(|row| hierarchy.refine(row, &anywhere, CAUTION_AFTER[0]))
        .collect();
    let mut members = vec![Vec::new(); head_of.len()];
    tag_of.iter().enumerate().for_each(|(state, &tag)| members[tag].push(state));
    for ((row, &head), members) in after_tags.chunks_exact(states).zip(head_of).zip(members) {
        // A level that repeats the counts of the one above would count them twice.
        let alone = head_of.iter().filter(|&&other| other == head).count() == 1;
        let by_tag = if alone {
            by_head[head].clone()
        } else {
            hierarchy.refine(row, &by_head[head], CAUTION_AFTER[1])
        };
        for &state in &members {
            let row = &mut counts[state * states..][..states];
            let by_state = if members.len() == 1 {
                by_tag.clone()
            } else {
                hierarchy.refine(row, &by_tag, CAUTION_AFTER[2])
            };
            for (next, probability) in row.iter_mut().enumerate() {
                *probability = by_state[0][head_of[tag_of[next]]]
                    * by_state[1][tag_of[next]]
                    * by_state[2][next];
            }
        }
    }
    Transitions::from_weights(states, counts)
}

impl Hierarchy {
    /// Each node's share of its parent's `weights`, which are given by state and positive.
    fn shares(&self, weights: &[f32]) -> Levels {
        self.climb(weights, |_, _, weight, parent| weight / parent.total)
    }

    /// Each node's share of its parent, from `counts` by state, backing off to `prior`.
    fn refine(&self, counts: &[f32], prior: &Levels, caution: f32) -> Levels {
        self.climb(counts, |level, node, count, parent| {
            let reserve = caution * CAUTION_BEFORE[level] * parent.kinds.max(1.0);
            (count + reserve * prior[level][node]) / (parent.total + reserve)
        })
    }

    #[inline(always)]
    fn climb(&self, counts: &[f32], share: impl Fn(usize, usize, f32, Parent) -> f32) -> Levels {
        let (mut shares, mut counts) = (Levels::default(), counts.to_vec());
        for level in (0..3usize).rev() {
            let parent_of = &self.0[level];
            let mut parents = vec![
                Parent::default();
                level.checked_sub(1).map_or(1, |above| self.0[above].len())
            ];
            for (&parent, &count) in parent_of.iter().zip(&counts) {
                parents[parent].total += count;
                parents[parent].kinds += count.min(1.0);
            }
            let nodes = parent_of.iter().zip(&counts).enumerate();
            shares[level] = nodes
                .map(|(node, (&parent, &count))| share(level, node, count, parents[parent]))
                .collect();
            counts = parents.iter().map(|parent| parent.total).collect();
        }
        shares
    }
}

/// The count under a node, and the number of its children seen; one seen less than once counts in part.
#[derive(Default, Clone, Copy)]
struct Parent {
    total: f32,
    kinds: f32,
}
