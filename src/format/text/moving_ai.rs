//! The maps of the Moving AI benchmarks: <https://movingai.com/benchmarks/formats.html>.

use std::io::BufRead;

use super::legend::Legend;
use super::scan::Scan;
use super::{frame, lines};
use crate::format::{Decoded, Format, ReadError, ReadOptions};

/// In lines.
const LONGEST_TITLE: u64 = 40;

/// Whether the sample has the header, perhaps under a short title.
pub(super) fn begins(sample: &str) -> bool {
    let words: Vec<String> = sample.split_whitespace().take(40).map(str::to_lowercase).collect();
    words.windows(3).any(|words| words[0] == "type" && ["height", "width"].contains(&&*words[2]))
}

pub(super) fn read(input: impl BufRead, options: &ReadOptions) -> Result<Decoded, ReadError> {
    options.refuse_pad_and_invert("a Moving AI map")?;
    // Water cannot be entered from the ground. Swamp can, and `G` is ground.
    let legend = Legend::marked("@OTW", ".GS", "", "").amended(&options.text.legend);
    let mut scan = Scan::new(&legend, &options.admission);
    let (mut width, mut height, mut in_title, mut in_header) = (None, None, true, true);
    lines::each(input, true, |piece, ends| {
        if !in_header {
            return scan.packed(piece, ends);
        }
        let fault = |message: &str| ReadError::invalid(message).at(scan.number() + 1, 1);
        let number =
            |word: &str| word.parse::<u64>().map_err(|_| fault("the size is not a whole number"));
        match String::from_utf8_lossy(piece).to_lowercase().split_whitespace().collect::<Vec<_>>()[..]
        {
            [] => {}
            ["type", "hex"] => return Err(fault("a hex map is not a grid of squares")),
            ["type", _] => in_title = false,
            ["width", word] => width = Some(number(word)?),
            ["height", word] => height = Some(number(word)?),
            _ if in_title && width.or(height).is_none() && scan.number() < LONGEST_TITLE => {}
            _ if width.is_none() || height.is_none() => {
                return Err(fault("a Moving AI map begins with lines for type, height and width"));
            }
            ["map"] => in_header = false,
            _ => {
                in_header = false;
                return scan.packed(piece, ends);
            }
        }
        scan.end_row()
    })?;
    if let Some(stray) =
        scan.strays.iter().find(|stray| !stray.is_caption(&legend, width.unwrap_or(0)))
    {
        return Err(stray.fault.clone());
    }
    let (Some(width), Some(height), Some(last)) = (width, height, scan.lines.last()) else {
        return Err(ReadError::invalid(
            "the map needs lines for type, height and width, then rows",
        ));
    };
    let mismatch = |how: String| {
        ReadError::invalid(format!(
            "the header says {width}x{height}, but {how}; --format text ignores the header"
        ))
    };
    if let Some(line) = scan.lines.iter().find(|line| line.length - line.indent != width) {
        let cells = line.length - line.indent;
        let fault = mismatch(format!("this row has {cells} cells"));
        return Err(fault.at(line.number + 1, cells.min(width) + 1));
    }
    if scan.lines.len() as u64 != height {
        let fault = mismatch(format!("there are {} rows", scan.lines.len()));
        return Err(fault.at(last.number + 1, 1));
    }
    Ok(Decoded { format: Format::Map, ..frame::decode(&scan, false, None)? })
}
