//! Choosing a learner from the training rows alone, and cross-validating that choice.

use rayon::prelude::*;

use super::examples::{Class, Row};

const FOLDS: usize = 5;
/// No further fold is held out once this many rows have been predicted.
const ENOUGH: usize = 1000;
/// With more folds than this, folds share a choice, made without any of them.
const CHOICES: usize = 10;

/// The best of `learners` in a cross-validation inside `rows`; `predict` trains one on the first
/// rows that it is given and predicts the second. The first learner is kept unless another is ahead
/// by more than the standard error of the difference, so that noise does not choose.
pub fn best_learner<L: Copy + Sync>(
    learners: &[L],
    rows: &[Row],
    labels: &[Class],
    predict: impl Fn(L, &[Row], &[Row]) -> Vec<Class> + Sync,
) -> L {
    if learners.len() == 1 || rows.len() < FOLDS {
        return learners[0];
    }
    let mut shuffled = rows.to_vec();
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    let held_out = shuffled.chunks(rows.len().div_ceil(FOLDS).min(ENOUGH));
    let splits: Vec<(Vec<Row>, &[Row])> = held_out
        .scan(0, |start, test| {
            let before = std::mem::replace(start, *start + test.len());
            (before < ENOUGH).then(|| ([&shuffled[..before], &shuffled[*start..]].concat(), test))
        })
        .collect();
    let outcomes = |&learner: &L| -> Vec<bool> {
        let fold = |(train, test): &(Vec<Row>, &[Row])| predict(learner, train, test);
        splits
            .iter()
            .flat_map(fold)
            .zip(&shuffled)
            .map(|(class, &row)| class == labels[row as usize])
            .collect()
    };
    let right: Vec<Vec<bool>> = learners.par_iter().map(outcomes).collect();
    let clear_lead = |learner: usize| {
        let count = |won: bool| {
            right[learner].iter().zip(&right[0]).filter(|&(&a, &b)| a != b && a == won).count()
        };
        let (wins, losses) = (count(true), count(false));
        wins.checked_sub(losses).filter(|lead| lead * lead > wins + losses)
    };
    learners[(0..learners.len()).rev().max_by_key(|&learner| clear_lead(learner)).unwrap_or(0)]
}

/// Each row's class as predicted from the other folds, row `r` being in fold `r mod folds`.
/// The learner too is chosen without the row, so that choosing cannot flatter the result.
pub fn cross_validate<L: Copy + Send + Sync>(
    learners: &[L],
    rows: &[Row],
    labels: &[Class],
    folds: usize,
    predict: impl Fn(L, &[Row], &[Row]) -> Vec<Class> + Sync,
) -> Vec<(Row, Class)> {
    let fold_of = |row: &Row| *row as usize % folds;
    let choose = |group: usize| {
        let others: Vec<Row> =
            rows.iter().copied().filter(|row| fold_of(row) % CHOICES != group).collect();
        best_learner(learners, &others, labels, &predict)
    };
    let chosen: Vec<L> = (0..folds.min(CHOICES)).into_par_iter().map(choose).collect();
    let run = |fold: usize| {
        let (test, train): (Vec<Row>, Vec<Row>) = rows.iter().partition(|row| fold_of(row) == fold);
        let classes = if test.is_empty() || train.is_empty() {
            Vec::new()
        } else {
            predict(chosen[fold % CHOICES], &train, &test)
        };
        test.into_iter().zip(classes)
    };
    (0..folds).into_par_iter().flat_map_iter(run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_lead_unseats_the_first_learner() {
        let (rows, labels): (Vec<Row>, _) = ((0..100).collect(), [1; 100]);
        // Each learner is wrong on a range of rows.
        let best = |learners: &[(Row, Row)]| {
            best_learner(learners, &rows, &labels, |(from, to), train, test| {
                assert!(
                    train.len() + test.len() == 100 && test.iter().all(|row| !train.contains(row))
                );
                test.iter().map(|row| Class::from(!(from..to).contains(row))).collect()
            })
        };
        assert_eq!(best(&[(0, 20), (20, 36)]), (0, 20));
        assert_eq!(best(&[(0, 20), (20, 30), (30, 35)]), (30, 35));
    }

    #[test]
    fn choosing_among_many_guessers_does_not_beat_chance() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut coins = || (0..200).map(|_| random.u32(..2)).collect::<Vec<Class>>();
        let (labels, guesses): (_, Vec<_>) = (coins(), (0..500).map(|_| coins()).collect());
        let (rows, learners): (Vec<Row>, Vec<usize>) = ((0..200).collect(), (0..500).collect());
        let predict = |learner: usize, _: &[Row], test: &[Row]| {
            test.iter().map(|&row| guesses[learner][row as usize]).collect()
        };
        let luckiest = &guesses[best_learner(&learners, &rows, &labels, predict)];
        assert!(luckiest.iter().zip(&labels).filter(|(a, b)| a == b).count() > 115);
        let honest = cross_validate(&learners, &rows, &labels, 2, predict);
        assert!(honest.iter().filter(|&&(row, class)| labels[row as usize] == class).count() < 112);
    }
}
