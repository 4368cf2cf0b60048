//! Which work item holds which element of a matrix. One rule covers the layouts of all three extensions.

use super::routine::{Array, Index, Routine};

/// The elements are numbered row by row, which gives each its position. The work items take `run` of them in turn, and
/// keep them in consecutive slots. Positions past the last element are padding.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub(super) rows: u32,
    pub(super) columns: u32,
    /// So many rows are interleaved, as when their elements share a word.
    pub(super) packing: u32,
    pub(super) run: u32,
}

impl Spread {
    pub(super) fn plain(rows: u32, columns: u32) -> Self {
        Self { rows, columns, packing: 1, run: 1 }
    }

    pub(super) fn elements(self) -> u32 {
        self.rows * self.columns
    }

    /// How many each of `size` work items has.
    pub(super) fn slots(self, size: u32) -> u32 {
        self.elements().div_ceil(size * self.run) * self.run
    }

    pub(super) fn is_padded(self, size: u32) -> bool {
        self.slots(size) * size != self.elements()
    }

    pub(super) fn position(self, routine: &mut Routine<'_>, slot: Index, lane: Index) -> Index {
        let (turn, within) = routine.split(slot, self.run);
        let run = routine.join(turn, routine.size, lane);
        routine.join(run, self.run, within)
    }

    /// The row and the column at `position`.
    pub(super) fn coordinates(self, routine: &mut Routine<'_>, position: Index) -> (Index, Index) {
        let (word, within) = routine.split(position, self.packing);
        let (band, column) = routine.split(word, self.columns);
        (routine.join(band, self.packing, within), column)
    }

    /// The row and the column of what `lane` has in `slot`.
    pub(super) fn place(self, routine: &mut Routine<'_>, slot: Index, lane: Index) -> (Index, Index) {
        let position = self.position(routine, slot, lane);
        self.coordinates(routine, position)
    }

    /// The inverse of [`Spread::coordinates`].
    pub(super) fn position_of(self, routine: &mut Routine<'_>, row: Index, column: Index) -> Index {
        let (band, within) = routine.split(row, self.packing);
        let word = routine.join(band, self.columns, column);
        routine.join(word, self.packing, within)
    }

    /// The `own` elements of all work items, by position.
    pub(super) fn gather(self, routine: &mut Routine<'_>, own: Array) -> Array {
        let slots = self.slots(routine.size);
        let all = routine.array(own.element, slots * routine.size);
        routine.iterate(slots * routine.size, |routine, step| {
            let (slot, lane) = routine.split(step, routine.size);
            let value = routine.get(own, slot);
            let value = routine.shuffle(value, lane);
            let position = self.position(routine, slot, lane);
            routine.set(all, position, value);
        });
        all
    }
}
