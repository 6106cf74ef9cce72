//! The library's messages, with their hints as the program's flags.

use mazerace::{Hint, Message};

pub fn with_flags(message: &Message) -> String {
    message.worded(|cell| cell.to_string(), flag)
}

fn flag(hint: Hint) -> String {
    let flag = match hint {
        Hint::Start => "--start X,Y",
        Hint::Exit => "--exit X,Y",
        Hint::Ends => "--start X,Y and --exit X,Y",
        Hint::OtherEnd => "--exit X,Y or --start X,Y for the other end",
        Hint::WallChars => "--wall",
        Hint::OpenChars => "--open",
        Hint::OpenSpace => "--open ' '",
        Hint::StartChars => "--start-char",
        Hint::ExitChars => "--exit-char",
        Hint::Pad => "--pad",
        Hint::Invert => "--invert",
        Hint::Threshold => "--threshold",
        Hint::ThresholdOf(shade) => return format!("--threshold {shade}"),
        Hint::TextFormat => "--format text",
        Hint::KeepMargin => "--margin open",
        Hint::BlockMargin => "--margin wall",
        Hint::Costs => "--costs",
        Hint::Zero => "--zero wall or --zero free",
        other => return other.to_string(),
    };
    flag.into()
}
