//! The first or last row of a summary, with the region of each open cell.

/// The number of a *region*: cells that are connected within a summary's rows.
pub(super) type Label = u32;

/// In a row of labels, a wall.
pub(super) const WALL: Label = Label::MAX;

/// Neighbouring open cells are in one region, so a label is kept for each run of them.
#[derive(Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Edge {
    open: Vec<u64>,
    labels: Vec<Label>,
}

impl Edge {
    /// From a label for each column.
    pub(super) fn new(columns: &[Label]) -> Self {
        let word = |cells: &[Label]| {
            cells.iter().rev().fold(0, |word, &label| word << 1 | u64::from(label != WALL))
        };
        let runs = columns.chunk_by(|a, b| a == b).map(|run| run[0]);
        let mut labels: Vec<Label> = runs.filter(|&label| label != WALL).collect();
        labels.shrink_to_fit();
        Self { open: columns.chunks(64).map(word).collect(), labels }
    }

    /// A label for each column.
    pub(super) fn columns(&self, width: u64) -> Vec<Label> {
        let (mut labels, mut label) = (self.labels.iter(), WALL);
        let column = |x: u64| {
            let word = self.open.get((x / 64) as usize).unwrap_or(&0);
            if word >> (x % 64) & 1 == 0 {
                label = WALL;
            } else if label == WALL {
                label = *labels.next().unwrap_or(&WALL);
            }
            label
        };
        (0..width).map(column).collect()
    }

    pub(super) fn relabelled(&self, relabel: impl FnMut(Label) -> Label) -> Self {
        Self { open: self.open.clone(), labels: self.labels.iter().copied().map(relabel).collect() }
    }
}
