//! Runs work without the GIL, within a budget, where Ctrl-C can reach it.

use crate::errors::{Error, Outcome, refuse};
use crate::keywords::named;
use caracole::budget::Progress;
use caracole::{Budget, number};
use caracole_cli::{machine_memory, memory_limit, parse_memory};
use pyo3::prelude::*;
use std::sync::mpsc::{RecvTimeoutError::Timeout, channel};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::Duration;

/// How often the caller's thread looks for signals and shows progress.
const GLANCE: Duration = Duration::from_millis(50);
/// As much as the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Work on all of the process's threads together takes no more than the machine has.
static WHOLE: LazyLock<Budget> = LazyLock::new(|| Budget::new(machine_memory().unwrap_or(u64::MAX)));

/// One call's memory and threads, and who hears its progress.
#[pyclass(frozen, module = "caracole._native")]
pub struct Job {
    pub memory: u64,
    /// The whole process's budget, with this call's threads.
    whole: Budget,
    listener: Py<PyAny>,
}

/// A budget, and the progress that it has not passed on yet.
pub struct Watched {
    pub budget: Budget,
    news: Arc<Mutex<Option<Progress>>>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(memory: Option<&str>, jobs: Option<&str>, listener: Py<PyAny>) -> Outcome<Job> {
        let jobs = named("jobs", jobs.map(number::count).transpose())?;
        let whole = WHOLE.clone().with_threads(jobs)?;
        match memory.map(parse_memory).transpose() {
            Ok(asked) => Ok(Job { memory: memory_limit(asked), whole, listener }),
            Err(cause) => refuse!("memory: {cause}"),
        }
    }
}

impl Job {
    pub fn budget(&self) -> Watched {
        let news = Arc::<Mutex<Option<Progress>>>::default();
        let told = news.clone();
        let listener = move |progress| *told.lock().expect("nothing panics while holding it") = Some(progress);
        Watched { budget: self.whole.part(self.memory).on_progress(listener), news }
    }

    /// Runs work with a budget of its own.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Budget) -> caracole::Result<T> + Send) -> Outcome<T> {
        let watched = self.budget();
        self.watch(py, &watched, None, || work(&watched.budget))
    }

    /// The same, for work that makes an array. NumPy is imported meanwhile, which can take as long as the work.
    pub fn run_for_numpy<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget) -> caracole::Result<T> + Send,
    ) -> Outcome<T> {
        let watched = self.budget();
        self.watch(py, &watched, Some("numpy"), || work(&watched.budget))
    }

    /// Python handles signals only on its main thread, between instructions. So the work gets another thread, and this
    /// one cancels it if a handler or the listener raises. It then waits, so that files are left whole.
    pub fn watch<T: Send>(
        &self,
        py: Python,
        watched: &Watched,
        to_import: Option<&str>,
        work: impl FnOnce() -> caracole::Result<T> + Send,
    ) -> Outcome<T> {
        py.detach(|| {
            thread::scope(|scope| {
                let (is_working, ended) = channel::<()>();
                let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _until_it_returns = is_working;
                    work()
                });
                let worker = worker.map_err(PyErr::from)?;
                let mut interruption =
                    to_import.map_or(Ok(()), |module| Python::attach(|py| py.import(module).map(drop)));
                while interruption.is_ok() && ended.recv_timeout(GLANCE) == Err(Timeout) {
                    interruption = Python::attach(|py| self.glance(py, watched));
                }
                if interruption.is_err() {
                    watched.budget.cancel();
                }
                let outcome = worker.join();
                interruption?;
                Ok(outcome.map_err(|_| Error::new_err("this is a bug in Caracole; please report it"))??)
            })
        })
    }

    fn glance(&self, py: Python, watched: &Watched) -> PyResult<()> {
        py.check_signals()?;
        let news = watched.news.lock().expect("nothing panics while holding it").take();
        let Some(Progress { unit, done, total, effort_done, effort_total, .. }) = news else { return Ok(()) };
        let fraction = (effort_done as f64 / effort_total.max(1) as f64).min(1.0);
        self.listener.call1(py, (unit.to_string(), done, total, fraction)).map(drop)
    }
}
