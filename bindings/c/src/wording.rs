//! The library's messages, with their hints as the functions of the C interface.

use mazerace::{Hint, Message};

pub fn with_functions(message: &Message) -> String {
    message.worded(|cell| cell.to_string(), function)
}

fn function(hint: Hint) -> String {
    let setter = match hint {
        // A load takes no ends, so a file whose own cannot be told is loaded without any.
        Hint::Start | Hint::Exit | Hint::Ends | Hint::OtherEnd => {
            return "NULL as `query`, and mazerace_query_new the ends".into();
        }
        Hint::CellOrder => {
            return "a cell is x,y: column, then row, from 0,0 at the top left".into();
        }
        Hint::Zero => {
            let ways = "as `zero` or to mazerace_read_options_set_zero";
            return format!("\"wall\" or \"free\", {ways}");
        }
        Hint::Costs => "costs",
        Hint::WallChars => "wall_chars",
        Hint::OpenChars => "open_chars",
        Hint::OpenSpace => "open_chars(options, \" \")",
        Hint::StartChars => "start_chars",
        Hint::ExitChars => "exit_chars",
        Hint::Pad => "pad",
        Hint::Invert => "invert",
        Hint::Threshold => "threshold",
        Hint::ThresholdOf(shade) => &format!("threshold(options, {shade})"),
        Hint::TextFormat => "format(options, \"text\")",
        Hint::KeepMargin => "margin(options, \"open\")",
        Hint::BlockMargin => "margin(options, \"wall\")",
        other => return other.to_string(),
    };
    format!("mazerace_read_options_set_{setter}")
}
