//! Long work on threads of its own, while the calling thread stays with Python.
//!
//! Only the calling thread ever runs Python code. So it can answer Ctrl-C at once, and a generator
//! that is tied to its thread, as a database cursor is, works as it would in a `for` loop.

use std::num::NonZeroUsize;
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::{Error, Result};

/// How often the calling thread looks for a signal.
const PATIENCE: Duration = Duration::from_millis(50);
/// How long cancelled work is given to remove its temporary files before it is left to end alone.
const GRACE: Duration = Duration::from_millis(300);

type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

enum Message {
    Errand(Errand),
    Ended,
}

/// Work that has not started yet.
pub struct Job {
    pub caller: Caller,
    messages: Receiver<Message>,
}

/// The work's line to the calling thread.
#[derive(Clone)]
pub struct Caller {
    messages: Sender<Message>,
    has_left: Arc<AtomicBool>,
}

impl Caller {
    /// Runs `errand` on the calling thread. If it raises, so does the job.
    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        self.is_waiting()?;
        let (reply, answer) = mpsc::channel();
        let errand = move |py: Python<'_>| errand(py).map(|value| drop(reply.send(value)));
        self.messages.send(Message::Errand(Box::new(errand))).map_err(|_| Error::Cancelled)?;
        answer.recv().map_err(|_| Error::Cancelled)
    }

    /// Fails once the result is no longer wanted.
    pub fn is_waiting(&self) -> Result<()> {
        if self.has_left.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// Tells the calling thread that the work is over, even by a panic.
struct EndNotice(Sender<Message>);

impl Drop for EndNotice {
    fn drop(&mut self) {
        self.0.send(Message::Ended).ok();
    }
}

impl Job {
    pub fn new() -> Self {
        let (sender, messages) = mpsc::channel();
        Self { caller: Caller { messages: sender, has_left: Arc::default() }, messages }
    }

    /// Does `work` on `threads`, or on all cores, without the GIL.
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        threads: Option<NonZeroUsize>,
        work: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let Self { caller, mut messages } = self;
        let has_left = Arc::clone(&caller.has_left);
        // Not the global pool, whose threads a forked process would wait for in vain.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.map_or(0, usize::from))
            .build()
            .map_err(|error| Error::invalid(format!("cannot start threads: {error}")))?;
        let worker = thread::Builder::new().spawn(move || {
            let _notice = EndNotice(caller.messages.clone());
            pool.install(|| work(&caller))
        })?;
        if let Err(raised) = serve(py, &mut messages) {
            has_left.store(true, Relaxed);
            py.detach(move || while let Ok(Message::Errand(_)) = messages.recv_timeout(GRACE) {});
            return Err(raised);
        }
        let outcome = py.detach(|| worker.join());
        Ok(outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))?)
    }
}

/// Runs errands and signal handlers until the work ends or one of them raises.
fn serve(py: Python<'_>, messages: &mut Receiver<Message>) -> PyResult<()> {
    loop {
        // A receiver crosses into `detach` only by a unique borrow.
        let messages = &mut *messages;
        match py.detach(move || messages.recv_timeout(PATIENCE)) {
            Ok(Message::Errand(errand)) => errand(py)?,
            Err(RecvTimeoutError::Timeout) => {}
            Ok(Message::Ended) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        py.check_signals()?;
    }
}
