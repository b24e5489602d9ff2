//! Does one job through the Rust API, for `everything.py` to time.

use hmmtag::{Decoder, Predictions, Recipe, TagOptions, Tagger, Trainer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["train", recipe, seed, raw] => {
            let mut trainer = Trainer::new(seed).reestimate(raw);
            trainer.recipe = Some(<Recipe as clap::ValueEnum>::from_str(recipe, false)?);
            trainer.train()?.tagger.save("api.hmm")?;
        }
        ["tag", decoder, model, tokens] => {
            let decode = Some(<Decoder as clap::ValueEnum>::from_str(decoder, false)?);
            let options = TagOptions { decode, ..TagOptions::default() };
            let mut worker = Tagger::load(model)?.worker(options)?;
            let mut predictions = Predictions::default();
            for sentence in std::fs::read_to_string(tokens)?.lines() {
                predictions.clear();
                worker.tag(sentence.split(' '), &mut predictions)?;
                std::hint::black_box(&predictions);
            }
        }
        _ => println!("benches/everything.py runs this program"),
    }
    Ok(())
}
