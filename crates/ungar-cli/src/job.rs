//! The options that every command shares: limits, progress, interruption and the output mode.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use ungar::game::{Limits, Progress, Ruleset, SlurmJob, Solver, Theory, UngarGame};

use crate::failure::{Failure, Result};
use crate::memory;
use crate::output::Output;

/// How long a job has to stop by itself, after Ctrl-C or its deadline, before the program exits.
static GRACE_SECONDS: AtomicU64 = AtomicU64::new(1);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct JobArgs {
    /// Print one JSON object for each result, on one line
    #[arg(long, global = true)]
    json: bool,
    /// The memory limit, as 500M or 8G [default: four fifths of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    /// Give up after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The most threads to use [default: one for each core, of the machine or the Slurm job]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// What a command works with.
#[derive(Debug)]
pub struct Job {
    pub limits: Limits,
    pub out: Output,
    bar: ProgressBar,
}

impl Job {
    pub fn start(args: JobArgs) -> Self {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        // Without a handler Ctrl-C still stops the program, only less tidily.
        let _ = flag::register(SIGINT, Arc::clone(&is_interrupted));
        // Past `ulimit -f` a write must fail, and not end the program with its file half written.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let slurm = SlurmJob::current();
        let mut limits =
            (slurm.bound(Limits::new())).with_interrupt(move || is_interrupted.load(Relaxed));
        if let Some(threads) = args.threads {
            limits = limits.with_threads(threads.into());
        }
        if let Some(bytes) = args.memory.or_else(|| memory::default_limit(slurm)) {
            limits = limits.with_memory(bytes);
        }
        memory::enforce(&limits);
        let mut bar = ProgressBar::hidden();
        if std::io::stderr().is_terminal() {
            bar = ProgressBar::no_length();
            limits = limits.with_progress(show_on(bar.clone()));
        }
        if let Some(timeout) = args.timeout {
            limits = limits.with_timeout(timeout);
        }
        let (watched, shown) = (limits.clone(), bar.clone());
        // If the system has no thread to spare, the job is left to look at its limits.
        let _ = thread::Builder::new().spawn(move || watch(&watched, &shown));
        Self {
            limits,
            out: Output::new(args.json, bar.clone()),
            bar,
        }
    }

    /// Returns a [solver](Self::solver_of) for the Ungar game on `lattice`.
    pub fn solver<L: Theory>(&self, lattice: L, search: bool) -> Solver<UngarGame<L>> {
        self.solver_of(UngarGame::new(lattice), search)
    }

    /// Returns a solver under these limits; if `search`, one that uses no shortcut.
    pub fn solver_of<G: Ruleset>(&self, game: G, search: bool) -> Solver<G> {
        let solver = Solver::new(game).with_limits(self.limits.clone());
        if search {
            solver.without_shortcuts()
        } else {
            solver
        }
    }

    /// Runs `work`, which must leave a file in order before the program ends. So it gets a minute to
    /// stop in, and SIGTERM cancels it as Ctrl-C does.
    pub fn with_time_to_stop<T>(&self, work: impl FnOnce(&Limits) -> Result<T>) -> Result<T> {
        static SIGNAL: LazyLock<[Arc<AtomicBool>; 2]> = LazyLock::new(|| {
            let [is_over, is_terminated] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
            // Without these SIGTERM still stops the program, which loses the work since the last update.
            let _ = flag::register_conditional_default(SIGTERM, Arc::clone(&is_over))
                .and_then(|_| flag::register(SIGTERM, Arc::clone(&is_terminated)));
            [is_over, is_terminated]
        });
        let [is_over, is_terminated] = &*SIGNAL;
        is_over.store(false, Relaxed);
        let seen = Arc::clone(is_terminated);
        let limits = (self.limits.clone()).with_interrupt(move || seen.load(Relaxed));
        let usual = GRACE_SECONDS.swap(60, Relaxed);
        let result = work(&limits);
        GRACE_SECONDS.store(usual, Relaxed);
        is_over.store(true, Relaxed);
        match result {
            Ok(_) if is_terminated.load(Relaxed) => Err(Failure::Interrupted),
            result => result,
        }
    }

    pub fn finish(mut self) -> Result {
        self.bar.finish_and_clear();
        self.out.flush()
    }
}

/// Ends a job that is not looking at its limits, such as one that waits for input.
fn watch(limits: &Limits, bar: &ProgressBar) -> ! {
    let failure = loop {
        thread::sleep(Duration::from_millis(50));
        if let Err(limit) = limits.check(0) {
            break Failure::from(limit);
        }
    };
    thread::sleep(Duration::from_secs(GRACE_SECONDS.load(Relaxed)));
    bar.finish_and_clear();
    std::process::exit(failure.announce().into())
}

/// Returns a callback that draws on `bar`, ten times a second, once a job has proved slow.
fn show_on(bar: ProgressBar) -> impl Fn(Progress) + Send + Sync {
    let next_draw = Mutex::new(Instant::now() + Duration::from_millis(300));
    move |progress| {
        let Ok(mut next_draw) = next_draw.try_lock() else {
            return;
        };
        if Instant::now() < *next_draw || bar.is_finished() {
            return;
        }
        *next_draw = Instant::now() + Duration::from_millis(100);
        let template = match progress.total() {
            Some(_) => "{elapsed_precise} {wide_bar} {percent:>3}% {msg}",
            None => "{elapsed_precise} {spinner} {human_pos} {msg}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.update(|state| {
            state.set_len(progress.total().unwrap_or(u64::MAX));
            state.set_pos(progress.done());
        });
        bar.set_message(progress.stage());
    }
}

fn parse_size(text: &str) -> std::result::Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        "T" | "TB" | "TIB" => Some(40),
        _ => None,
    };
    let bytes =
        (number.trim().parse::<f64>().ok().zip(shift)).map(|(n, shift)| n * 2f64.powi(shift));
    (bytes
        .filter(|bytes| (1.0..u64::MAX as f64).contains(bytes))
        .map(|bytes| bytes as u64))
    .ok_or_else(|| "expected a size such as 500M or 8G".to_owned())
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, String> {
    (text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
    .ok_or_else(|| "expected a number of seconds, such as 60 or 0.5".to_owned())
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_are_binary() {
        assert_eq!(parse_size("8G"), Ok(8 << 30));
        assert_eq!(parse_size("1.5 MiB"), Ok(3 << 19));
        assert_eq!(parse_size("4096"), Ok(4096));
        for bad in ["", "G", "0", "-1G", "8X", "nan", "1e3", "99999999T"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }
}
