//! Cancelling from another thread.

use mazerace::CancelToken;

/// A flag that stops searches. Once raised, it stays raised.
pub struct MazeraceCancelToken(pub(crate) CancelToken);

/// A token that is not cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_cancel_token_new() -> Box<MazeraceCancelToken> {
    Box::new(MazeraceCancelToken(CancelToken::new()))
}

/// Stops every search that holds the token. Any thread may call it, and so may a signal handler.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_cancel_token_cancel(token: Option<&MazeraceCancelToken>) {
    token.inspect(|token| token.0.cancel());
}

/// Frees a token. Queries that hold it remain usable.
#[unsafe(no_mangle)]
pub extern "C" fn mazerace_cancel_token_free(token: Option<Box<MazeraceCancelToken>>) {
    drop(token);
}
