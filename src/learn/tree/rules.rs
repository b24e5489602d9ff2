//! The tree in words.

use super::{Node, Test, Tree};
use crate::learn::examples::{Examples, Row, Schema, Verdict};

/// A reason names no more failed tests than this; the printed tree has them all.
const FAILED_TESTS_SHOWN: usize = 3;

impl Test {
    fn describe(self, schema: &Schema, passes: bool) -> String {
        match self {
            Self::Has(value) if passes => schema.describe(value),
            Self::Has(value) => format!("not {}", schema.describe(value)),
            Self::Above { feature, threshold } => {
                let name = &schema.numeric[feature as usize];
                match (threshold == f32::MIN, passes) {
                    (true, true) => format!("{name} is given"),
                    (true, false) => format!("{name} is empty"),
                    (false, true) => format!("{name} > {threshold}"),
                    (false, false) => format!("{name} <= {threshold}"),
                }
            }
        }
    }
}

impl Tree {
    /// The whole tree as nested `if` and `else if` lines.
    pub fn rules(&self, schema: &Schema, classes: &[String]) -> String {
        let outcome = |counts: &[u32]| {
            let class = Verdict::by_vote(counts, &self.overall).class as usize;
            format!("{} ({} of {})", classes[class], counts[class], counts.iter().sum::<u32>())
        };
        let mut text = String::new();
        let mut pending = vec![(0, 0, true)];
        while let Some((node, depth, first)) = pending.pop() {
            text += &"  ".repeat(depth);
            match &self.nodes[node] {
                Node::Leaf(counts) => {
                    text +=
                        &format!("{}: {}", if first { "always" } else { "else" }, outcome(counts))
                }
                &Node::Split { test, yes, no } => {
                    text += &format!(
                        "{} {}:",
                        if first { "if" } else { "else if" },
                        test.describe(schema, true)
                    );
                    pending.push((no, depth, false));
                    match &self.nodes[yes] {
                        Node::Leaf(counts) => text += &format!(" {}", outcome(counts)),
                        Node::Split { .. } => pending.push((yes, depth + 1, true)),
                    }
                }
            }
            text.push('\n');
        }
        text
    }

    /// The rule that `row` falls under: the tests it passed, and the last ones it failed.
    pub fn explain(&self, examples: &Examples, row: Row) -> String {
        let (mut passed, mut failed) = (Vec::new(), Vec::new());
        let (_, counts) = self.descend(0, examples, row, |test, passes| {
            if passes { &mut passed } else { &mut failed }.push(test);
        });
        let hidden = failed.len().saturating_sub(FAILED_TESTS_SHOWN);
        let mut parts: Vec<String> =
            passed.iter().map(|test| test.describe(&examples.schema, true)).collect();
        parts.extend(failed[hidden..].iter().map(|test| test.describe(&examples.schema, false)));
        if hidden > 0 {
            parts.push("no earlier rule applies".to_owned());
        }
        let rule =
            if parts.is_empty() { "the commonest class".to_owned() } else { parts.join(" and ") };
        format!("{rule} ({} of {})", counts.iter().max().unwrap_or(&0), counts.iter().sum::<u32>())
    }
}
