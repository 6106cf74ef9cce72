//! Ctrl-C. A search is cancelled, so that it can say how far it got. Any other work ends at
//! once, even in a read that blocks, and takes its unfinished files with it.

use mazerace::CancelToken;
use parking_lot::Mutex;

use crate::{Exit, Result, output, progress};

/// The token of the search that is running. The first Ctrl-C takes it, so a second ends the program.
static SEARCH: Mutex<Option<CancelToken>> = Mutex::new(None);

pub fn install() -> Result<()> {
    let installed = ctrlc::set_handler(|| match SEARCH.lock().take() {
        Some(token) => token.cancel(),
        None => stop(),
    });
    installed.map_err(|error| format!("cannot start a thread to hear Ctrl-C: {error:?}").into())
}

fn stop() -> ! {
    let _blocked = output::abandon_all();
    let how_far = progress::abandon().map(|how_far| format!(" {how_far}"));
    output::say(format!("interrupted{}", how_far.unwrap_or_default()));
    std::process::exit(Exit::Interrupted as i32)
}

/// Runs `search` with a token that Ctrl-C cancels. Also tells whether it did, since a search
/// may finish before it sees the token.
pub fn cancellable<T>(search: impl FnOnce(&CancelToken) -> T) -> (T, bool) {
    let token = CancelToken::new();
    *SEARCH.lock() = Some(token.clone());
    let result = search(&token);
    (result, SEARCH.lock().take().is_none())
}
