//! Working through a corpus in constant memory, on one thread or many.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::chunk::{Chunk, Chunks};
use super::options::Purpose;
use super::{Batch, ReadOptions, Source};
use crate::{Error, Result};

/// How many results each thread may be ahead of the slowest.
const RESULTS_AHEAD: usize = 4;
/// How often a wait is broken off to see whether another thread has failed.
const PATIENCE: Duration = Duration::from_millis(50);

/// Calls `visit` on this thread with the sentences of `sources`, a batch at a time.
pub fn for_each_batch(
    sources: &[Source],
    options: &ReadOptions,
    visit: impl FnMut(&Batch) -> Result<()>,
) -> Result<()> {
    Chunks::new(sources, options, Purpose::Words)?.for_each_batch(visit)
}

/// Maps batches on as many threads as the current rayon pool has, each with a state from `init`, and
/// consumes the results in the order of the input, each as soon as it can be.
///
/// The error returned is the first in that order, and all that came before it has been consumed.
pub fn map_batches<S, T: Send>(
    sources: &[Source],
    options: &ReadOptions,
    init: impl Fn() -> Result<S> + Sync,
    map: impl Fn(&mut S, &Batch) -> Result<T> + Sync,
    consume: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let threads = rayon::current_num_threads();
    let mut chunks = Chunks::new(sources, options, Purpose::Words)?;
    let stopped = &AtomicBool::new(false);
    let next_chunk: Box<dyn FnMut() -> Result<Option<Chunk>> + Send> =
        if threads > 1 && sources.iter().any(Source::is_pipe) {
            Box::new(read_apart(chunks, stopped))
        } else {
            Box::new(move || chunks.next_chunk())
        };
    // Emptied at the end of the input, or at an error in it.
    let reader = Mutex::new(Some((0, next_chunk)));
    let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), consume, failure: None });
    let advanced = Condvar::new();

    let take_chunk = || {
        let mut reader = lock(&reader);
        let (number, mut next_chunk) = reader.take().filter(|_| !stopped.load(Relaxed))?;
        let chunk = next_chunk().transpose()?;
        *reader = chunk.is_ok().then_some((number + 1, next_chunk));
        Some((number, chunk))
    };
    let work = || {
        let _stop_on_panic = StopOnPanic(stopped);
        let mut state = None;
        while let Some((number, chunk)) = take_chunk() {
            let result = chunk.and_then(|chunk| {
                let state = match &mut state {
                    Some(state) => state,
                    none => none.insert(init()?),
                };
                map(state, &chunk.parse(options)?)
            });
            let mut queue = lock(&queue);
            queue.deliver(number, result);
            stopped.fetch_or(queue.failure.is_some(), Relaxed);
            advanced.notify_all();
            while number >= queue.next + RESULTS_AHEAD * threads && !stopped.load(Relaxed) {
                queue = advanced
                    .wait_timeout(queue, PATIENCE)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
            }
        }
    };
    // These block, which rayon's own threads must not do.
    thread::scope(|scope| {
        for _ in 1..threads {
            // The threads that did start do the work of one that could not.
            thread::Builder::new().spawn_scoped(scope, work).ok();
        }
        work();
    });
    lock(&queue).failure.take().map_or(Ok(()), Err)
}

/// Results that wait for their turn.
struct Queue<T, F> {
    next: usize,
    waiting: BTreeMap<usize, Result<T>>,
    consume: F,
    failure: Option<Error>,
}

impl<T, F: FnMut(T) -> Result<()>> Queue<T, F> {
    fn deliver(&mut self, number: usize, result: Result<T>) {
        self.waiting.insert(number, result);
        while self.failure.is_none()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.failure = result.and_then(&mut self.consume).err();
            self.next += 1;
        }
    }
}

/// Reads on a thread that can be left behind, so that a silent pipe does not hold back an error.
fn read_apart(mut chunks: Chunks, stopped: &AtomicBool) -> impl FnMut() -> Result<Option<Chunk>> {
    let (sender, receiver) = mpsc::sync_channel(RESULTS_AHEAD);
    thread::spawn(move || {
        loop {
            let chunk = chunks.next_chunk();
            let is_last = !matches!(chunk, Ok(Some(_)));
            if sender.send(chunk).is_err() || is_last {
                break;
            }
        }
    });
    move || loop {
        match receiver.recv_timeout(PATIENCE) {
            Ok(chunk) => return chunk,
            Err(RecvTimeoutError::Timeout) if !stopped.load(Relaxed) => {}
            Err(_) => return Err(Error::invalid("reading stopped before the end of the input")),
        }
    }
}

struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Relaxed);
    }
}

/// A panic that poisoned the lock is passed on when the threads are joined.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
