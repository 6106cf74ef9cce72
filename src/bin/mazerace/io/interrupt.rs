//! Ctrl-C, `SIGTERM` and `SIGHUP`. Ctrl-C cancels a search, so that it can say how far it got. Any
//! other work ends at once, even in a read or write that blocks, and takes its unfinished files with
//! it. Either way the program ends by the signal itself, which tells a shell to leave its loop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;
use std::{io, process, thread};

use mazerace::CancelToken;
use parking_lot::Mutex;
use signal_hook::consts::SIGINT;

use crate::Result;
use crate::io::{output, progress};

/// How long the last words may wait for standard error, which may be a full pipe.
const PATIENCE: Duration = Duration::from_secs(1);

/// The token of the search that is running. The first Ctrl-C takes it, so a second ends the program.
static SEARCH: Mutex<Option<CancelToken>> = Mutex::new(None);

/// The last signal, or 0. The handler itself stores it, since the program may end before the
/// listening thread wakes: Ctrl-C also ends whatever feeds its input.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn install() -> Result<()> {
    listen().map_err(|error| format!("cannot start a thread to hear Ctrl-C: {error}").into())
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    // `nohup`, and a script's `&`, start a program with a signal ignored.
    let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let heeded: Vec<c_int> = heeded.collect();
    let mut signals = signal_hook::iterator::Signals::new(&heeded)?;
    for signal in heeded {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    thread::Builder::new().spawn(move || signals.forever().for_each(react)).map(drop)
}

/// Here there is only Ctrl-C, and no way to sleep until it comes.
#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    let pressed = Arc::default();
    signal_hook::flag::register(SIGINT, Arc::clone(&pressed))?;
    let watch = move || {
        loop {
            thread::sleep(Duration::from_millis(50));
            if pressed.swap(false, Ordering::SeqCst) {
                react(SIGINT);
            }
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. Given no new action, the call only fills in the old.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}

fn react(signal: c_int) {
    CAUGHT.store(signal as usize, Ordering::SeqCst);
    let search = SEARCH.lock().take_if(|_| signal == SIGINT);
    match search {
        Some(token) => token.cancel(),
        None => stop(signal),
    }
}

fn stop(signal: c_int) -> ! {
    let _blocked = output::abandon_all();
    let (said, has_said) = mpsc::channel::<()>();
    // If the thread cannot start, the program ends without a word.
    let _ = thread::Builder::new().spawn(move || {
        let how_far = progress::abandon().map(|how_far| format!(" {how_far}"));
        output::say(format!("interrupted{}", how_far.unwrap_or_default()));
        drop(said);
    });
    let _ = has_said.recv_timeout(PATIENCE);
    end_by(signal)
}

/// Ends the program by the signal that has come, if one has. No output may be unfinished.
pub fn end_if_caught() {
    match CAUGHT.load(Ordering::SeqCst) {
        0 => {}
        signal => end_by(signal as c_int),
    }
}

fn end_by(signal: c_int) -> ! {
    // The first process of a container cannot be ended by a signal's default action.
    if process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal)
}

/// Runs `search` with a token that Ctrl-C cancels. Also tells whether it did, since a search
/// may finish before it sees the token.
pub fn cancellable<T>(search: impl FnOnce(&CancelToken) -> T) -> (T, bool) {
    let token = CancelToken::new();
    *SEARCH.lock() = Some(token.clone());
    let result = search(&token);
    (result, SEARCH.lock().take().is_none())
}
