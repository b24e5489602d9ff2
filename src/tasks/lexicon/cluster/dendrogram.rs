//! The dendrogram as SVG: words down the left, distance to the right.

use minijinja::HtmlEscape;

use super::Clustering;

const LINE: f32 = 16.0;
const TOP: f32 = 56.0;
const TREE_WIDTH: f32 = 560.0;
const MARGIN: f32 = 24.0;
/// Okabe and Ito's colours, which colour-blind readers can tell apart. Clusters take them in turn.
const COLOURS: [&str; 4] = ["#0072b2", "#d55e00", "#007a59", "#a8538a"];
const ABOVE_THE_CUT: &str = "#888";

/// Where a branch starts, and its cluster if it lies within one.
#[derive(Clone, Copy, Default)]
struct Joint {
    x: f32,
    y: f32,
    cluster: Option<usize>,
}

impl Clustering {
    /// A picture of the whole tree, with a colour and a number for each cluster.
    pub fn svg(&self) -> String {
        let merges = &self.dendrogram.merges;
        let ems = |word: &String| {
            word.chars().map(|letter| if letter < '\u{1100}' { 0.7 } else { 1.1 }).sum::<f32>()
        };
        let left = 2.0 * MARGIN + 12.0 * self.words.iter().map(ems).fold(2.0, f32::max);
        let (width, height) =
            (left + TREE_WIDTH + MARGIN, TOP + LINE * self.words.len() as f32 + MARGIN);
        let highest = merges.iter().map(|merge| merge.height).fold(1e-6, f32::max);
        let x_of = |distance: f32| left + TREE_WIDTH * distance / highest;
        let colour = |cluster: Option<usize>| {
            cluster.map_or(ABOVE_THE_CUT, |cluster| COLOURS[cluster % COLOURS.len()])
        };

        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}" width="{width:.0}" height="{height:.0}" font-family="sans-serif" font-size="12">"#
            ),
            format!(
                "<title>Dendrogram of {} words in {} clusters</title>",
                self.words.len(),
                self.clusters.len()
            ),
            r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
            r#"<text x="6" y="40">cluster</text>"#.to_owned(),
            format!(
                r#"<text x="{:.0}" y="20" text-anchor="middle">squared Euclidean distance (weighted linkage)</text>"#,
                x_of(highest / 2.0)
            ),
        ];
        // Ticks 1, 2 or 5 times a power of ten apart.
        let unit = 10f32.powf((highest / 4.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|times| times * unit)
            .find(|step| highest / step <= 8.0)
            .unwrap_or(10.0 * unit);
        let decimals = (-unit.log10()).round().max(0.0) as usize;
        for tick in (0..=(highest / step) as u8).map(|tick| f32::from(tick) * step) {
            let (x, bottom) = (x_of(tick), height - MARGIN);
            lines.push(format!(r##"<path d="M{x:.1} 46V{bottom}" stroke="#e4e4e4"/><text x="{x:.1}" y="40" text-anchor="middle">{tick:.decimals$}</text>"##));
        }

        let mut joints = vec![Joint::default(); self.words.len()];
        let mut previous = None;
        for (line, word) in self.dendrogram.leaves().into_iter().enumerate() {
            let (y, cluster) = (TOP + LINE * (line as f32 + 0.5), self.cluster_of[word]);
            joints[word] = Joint { x: left, y, cluster: Some(cluster) };
            let (fill, baseline) = (colour(Some(cluster)), y + 4.0);
            if previous.replace(cluster) != Some(cluster) {
                lines.push(format!(
                    r#"<text x="6" y="{baseline}" fill="{fill}">{}</text>"#,
                    cluster + 1
                ));
            }
            // XML has no way to write a control character.
            let word = self.words[word].replace(char::is_control, "\u{fffd}");
            lines.push(format!(
                r#"<text x="{:.0}" y="{baseline}" text-anchor="end" fill="{fill}">{}</text>"#,
                left - 6.0,
                HtmlEscape(&word)
            ));
        }
        for merge in merges {
            let [a, b] = merge.parts.map(|part| joints[part]);
            let joint = Joint {
                x: x_of(merge.height),
                y: (a.y + b.y) / 2.0,
                cluster: a.cluster.filter(|_| a.cluster == b.cluster),
            };
            let path = format!("M{:.1} {:.1}H{:.1}V{:.1}H{:.1}", a.x, a.y, joint.x, b.y, b.x);
            lines.push(format!(
                r#"<path d="{path}" fill="none" stroke="{}" stroke-width="1.5"/>"#,
                colour(joint.cluster)
            ));
            joints.push(joint);
        }
        lines.join("\n") + "\n</svg>\n"
    }
}
