//! The stealing policy: when a worker offers tasks, how many, which, and whom a thief asks first.
//! No choice here bears on whether every task is done.

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Policy {
    pub(crate) share: Share,
    pub(crate) amount: Amount,
    pub(crate) end: End,
    pub(crate) victim: Victim,
}

/// When a worker offers tasks.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Share {
    /// When a worker is idle, and the last offer has been taken.
    #[default]
    WhenIdle,
    /// After every burst.
    Always,
}

/// How much of its stack it offers.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Amount {
    #[default]
    Half,
    One,
}

/// From which end of the stack.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum End {
    #[default]
    Oldest,
    Newest,
}

/// Where a thief begins its round of the other workers.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Victim {
    #[default]
    Next,
    Random,
    /// The one that it last stole from.
    Last,
}
