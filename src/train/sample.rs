//! The part of the raw text that a run re-estimates on.

use super::material::Material;
use crate::Result;
use crate::corpus::TagId;
use crate::rows::Rows;

/// Some or all of the raw text's blocks.
pub(super) struct Sample {
    pub blocks: Vec<usize>,
    pub tokens: u64,
    /// By kind, then by word.
    pub kind_frequencies: Vec<u64>,
    pub frequencies: Vec<u64>,
    /// By word, the tags that some token of it must be able to take.
    pub required_tags: Rows<TagId>,
}

impl Sample {
    /// Evenly spaced blocks of about `budget` tokens in all, or the whole text if it is no longer.
    pub fn draw(material: &Material, budget: u64) -> Result<Self> {
        let raw = material.raw;
        let mut blocks: Vec<usize> = (0..raw.blocks.len()).collect();
        let mut kind_frequencies = raw.frequencies.clone();
        if raw.tokens > budget {
            let wanted = (blocks.len() as u64 * budget).div_ceil(raw.tokens) as usize;
            blocks = (0..wanted).map(|number| number * raw.blocks.len() / wanted).collect();
            kind_frequencies.fill(0);
            let (identity, mut tokens): (Vec<u32>, _) =
                ((0..raw.kinds.len() as u32).collect(), Vec::new());
            for &block in &blocks {
                raw.blocks.read(block, &identity, &mut tokens)?;
                tokens[1..].iter().for_each(|&kind| kind_frequencies[kind as usize] += 1);
            }
        }
        let mut frequencies = vec![0; material.frequencies.len()];
        material
            .word_of
            .iter()
            .zip(&kind_frequencies)
            .for_each(|(&word, frequency)| frequencies[word as usize] += frequency);
        let limited = (0..kind_frequencies.len())
            .filter(|&kind| kind_frequencies[kind] > 0 && material.limits_of[kind] > 0);
        let required = limited.flat_map(|kind| {
            material.limits[material.limits_of[kind] as usize]
                .iter()
                .map(move |&tag| (material.word_of[kind] as usize, tag))
        });
        let required_tags = Rows::grouped(frequencies.len(), required);
        Ok(Self {
            blocks,
            tokens: frequencies[1..].iter().sum(),
            kind_frequencies,
            frequencies,
            required_tags,
        })
    }
}
