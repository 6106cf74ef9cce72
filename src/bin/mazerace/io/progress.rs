//! The progress bar of long work, and what Ctrl-C says of how far it got.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use mazerace::Progress;
use parking_lot::Mutex;

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);

/// The stage that is running.
static CURRENT: Mutex<Option<Gauge>> = Mutex::new(None);

/// What a stage counts.
#[derive(Clone, Copy)]
pub enum Unit {
    Bytes,
    Cells,
    Rows,
}

#[derive(Clone)]
struct Gauge {
    verb: &'static str,
    unit: Unit,
    bar: ProgressBar,
}

impl Gauge {
    fn amount(&self) -> String {
        let show = |count| match self.unit {
            Unit::Bytes => HumanBytes(count).to_string(),
            _ => HumanCount(count).to_string(),
        };
        let total = self.bar.length().map(|total| format!(" of {}", show(total)));
        let unit = match self.unit {
            Unit::Bytes => "",
            Unit::Cells => " cells",
            Unit::Rows => " rows",
        };
        format!("{}{}{unit}", show(self.bar.position()), total.unwrap_or_default())
    }

    /// Draws the bar from a thread of its own, so that the work never waits for the terminal.
    fn animate(self, ended: &mpsc::Receiver<()>) {
        let mut wait = DELAY;
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            if self.bar.is_hidden() && !self.bar.is_finished() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_message(self.amount());
            wait = FRAME;
        }
    }
}

/// One piece of work. Its bar shows on a terminal after half a second, and goes when it is dropped.
pub struct Stage {
    bar: ProgressBar,
    animator: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Stage {
    /// `verb` completes "interrupted while".
    pub fn begin(verb: &'static str, unit: Unit) -> Self {
        Self::with_bar(verb, unit, true)
    }

    /// Work that writes to the terminal must go without, or the bar would be drawn into its text.
    pub fn with_bar(verb: &'static str, unit: Unit, has_bar: bool) -> Self {
        let style = ProgressStyle::with_template("{prefix} [{bar:24}] {elapsed} {wide_msg}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
        let gauge = Gauge { verb, unit, bar: bar.with_style(style).with_prefix(verb) };
        let bar = CURRENT.lock().insert(gauge.clone()).bar.clone();

        let (end, ended) = mpsc::channel();
        let spawn = || thread::Builder::new().spawn(move || gauge.animate(&ended)).ok();
        let is_shown = has_bar && io::stderr().is_terminal();
        let animator = is_shown.then(spawn).flatten().map(|thread| (end, thread));
        Self { bar, animator }
    }

    /// For the library's `on_progress`.
    pub fn callback(&self) -> impl Fn(Progress) + Send + Sync + 'static {
        let bar = self.bar.clone();
        move |progress| {
            if bar.length() != Some(progress.total) {
                bar.set_length(progress.total);
            }
            bar.set_position(progress.done);
        }
    }

    /// For work that the program counts itself, whose total is not known.
    pub fn advance(&self, more: u64) {
        self.bar.inc(more);
    }

    /// Counts the bytes of a stream, whose length is not known.
    pub fn reader(&self, stream: impl Read) -> impl Read {
        self.bar.wrap_read(stream)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        *CURRENT.lock() = None;
        if let Some((end, thread)) = self.animator.take() {
            drop(end);
            // At worst the bar has failed to draw.
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}

/// Clears the bar, and says what was under way.
pub fn abandon() -> Option<String> {
    let gauge = CURRENT.lock().take()?;
    let how_far = format!("while {}, after {}", gauge.verb, gauge.amount());
    gauge.bar.finish_and_clear();
    Some(how_far)
}
