//! Scores as text, as JSON and as part of a page.

use serde_json::{Value, json};

use super::heat_map::{MOST_TAGS, heat_map};
use super::origin::Origin;
use super::page::{Page, Part};
use super::table::{Table, figure};
use crate::corpus::Sentence;
use crate::eval::{PairedTest, Scored, Scores, Tagging, Tagset, Tally, commonest_mistakes};

const CONFUSIONS_SHOWN: usize = 10;
const MISTAKES_SHOWN: usize = 20;

/// The accuracy, per-tag scores and top confusions of `first`, and how `second` compares.
pub fn scores_text(first: &Scored, second: Option<&Scored>) -> String {
    let mut blocks = vec![summary(first).join("\n") + "\n"];
    blocks.extend(group_table(&first.scores).map(|table| table.to_string()));
    if let Some(second) = second {
        blocks.push(summary(second).join("\n") + "\n");
        blocks.extend(group_table(&second.scores).map(|table| table.to_string()));
        blocks.push(verdict(first, second) + "\n");
        blocks.push(format!("The tables below are for {}.\n", first.name));
    }
    blocks.push(tag_table(&first.scores, None).to_string());
    if !first.scores.confusions.is_empty() {
        let mut table = Table::new([">errors", "gold", "predicted"]);
        for confusion in first.scores.confusions.iter().take(CONFUSIONS_SHOWN) {
            table.row([&confusion.count.to_string(), &confusion.gold, &confusion.predicted]);
        }
        blocks.push(table.to_string());
    }
    blocks.join("\n")
}

/// The same for programs, with every confusion.
pub fn scores_json(first: &Scored, second: Option<&Scored>) -> Value {
    let scores = &first.scores;
    let mut value = json!({
        "name": first.name,
        "tokens": scores.accuracy.all.total,
        "sentences": scores.sentence_count(),
        "interval": scores.interval(),
        "baseline": scores.baseline.percent(),
        "tags": scores.tags,
        "confusions": scores.confusions,
    });
    for (name, tally) in scores.accuracy.groups() {
        value[if name == "all" { "accuracy" } else { name }] = json!(tally.percent());
        if scores.baseline.total > 0 {
            value["groups"][name] = json!({ "tokens": tally.total, "right": tally.right, "share": share(tally, scores) });
        }
    }
    if let Some(second) = second {
        value["comparison"] = json!(scores.compare(&second.scores));
        value["other"] = scores_json(second, None);
    }
    value
}

/// The page of `eval --report`.
pub fn scores_page(
    gold: &[Sentence],
    first: &Scored,
    second: Option<&Scored>,
    origin: &Origin,
) -> String {
    let mut page = Page::new("Evaluation report");
    page.heading("Accuracy");
    add_accuracy(&mut page, first);
    if let Some(second) = second {
        add_accuracy(&mut page, second);
        page.text(verdict(first, second));
        page.text(format!("The rest of this page is about {}.", first.name));
    }
    add_errors(&mut page, gold, &first.tagging, &first.scores);
    page.finish(origin)
}

pub(super) fn add_accuracy(page: &mut Page, scored: &Scored) {
    page.text(summary(scored).join(" "));
    if let Some(table) = group_table(&scored.scores) {
        page.table(table).text(
            "A word is known if the seed or a dictionary lists it, and ambiguous if it has more \
             than one candidate tag.",
        );
    }
}

pub(super) fn add_errors<'a>(
    page: &mut Page<'a>,
    gold: &'a [Sentence],
    tagging: &'a Tagging,
    scores: &'a Scores,
) {
    if !scores.confusions.is_empty() {
        let rows = heat_map(&scores.confusions);
        let cut = if rows.len() == MOST_TAGS {
            format!(" It stops at {MOST_TAGS} tags.")
        } else {
            String::new()
        };
        page.heading("Confusions").text(format!(
            "Each cell counts the tokens of the row's gold tag that were given the column's tag; \
             darker is more. The most confused tags come first, and the map scrolls.{cut}"
        ));
        page.add(Part::HeatMap(rows));
    }
    page.heading("Scores by tag").table(tag_table(scores, Tagset::holding(&tagging.tags)));
    if !scores.confusions.is_empty() {
        page.heading("The commonest errors");
        page.add(Part::Mistakes(commonest_mistakes(gold, tagging, MISTAKES_SHOWN)));
    }
}

fn summary(Scored { name, scores, .. }: &Scored) -> Vec<String> {
    let (all, sentences) = (scores.accuracy.all, scores.sentence_count());
    let mut lines = vec![format!(
        "{name}: accuracy {}%{} on {} tokens in {sentences} sentence{}.",
        figure(all.percent()),
        interval_text(scores.interval()),
        all.total,
        if sentences == 1 { "" } else { "s" },
    )];
    if let Some(baseline) = scores.baseline.percent() {
        lines.push(format!("The most-frequent-tag baseline is {baseline:.2}%."));
        if scores.foreign_tokens > 0 {
            lines
                .push(format!("Tokens whose gold tag the model lacks: {}.", scores.foreign_tokens));
        }
    }
    lines
}

fn interval_text(interval: Option<[f64; 2]>) -> String {
    interval.map_or(String::new(), |[low, high]| format!(" (95% interval {low:.2} to {high:.2})"))
}

fn verdict(first: &Scored, second: &Scored) -> String {
    let PairedTest { difference, interval, p_value } = first.scores.compare(&second.scores);
    format!(
        "{} minus {}: {difference:+.2} points{}.\nPaired test: p = {p_value:.4}, so the difference is {}.",
        first.name,
        second.name,
        interval_text(interval),
        if p_value < 0.05 { "significant at the 5% level" } else { "not significant" },
    )
}

fn share(group: Tally, scores: &Scores) -> Option<f64> {
    Tally { right: group.total, total: scores.accuracy.all.total }.percent()
}

/// Only a model can say which words are known or ambiguous.
fn group_table(scores: &Scores) -> Option<Table> {
    let mut table = Table::new(["words", ">tokens", ">share", ">accuracy"]);
    for (name, tally) in scores.accuracy.groups() {
        let (share, accuracy) = (figure(share(tally, scores)), figure(tally.percent()));
        table.row([name.replace('_', " "), tally.total.to_string(), share, accuracy]);
    }
    (scores.baseline.total > 0).then_some(table)
}

fn tag_table(scores: &Scores, meanings: Option<Tagset>) -> Table {
    let header = [">tokens", ">precision", ">recall", ">f1", "tag"];
    let mut table = Table::new(header.into_iter().chain(meanings.map(|_| "meaning")));
    for score in &scores.tags {
        let figures = [score.precision, score.recall, Some(score.f1)].map(figure);
        let meaning = meanings.map(|tagset| tagset.meaning(&score.tag).unwrap_or("").to_owned());
        let cells = [score.gold.to_string()].into_iter().chain(figures).chain([score.tag.clone()]);
        table.row(cells.chain(meaning));
    }
    table
}
