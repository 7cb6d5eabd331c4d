//! Takes a layer's cells from a file into the draft.
//!
//! A few compressed bytes can stand for seconds of work. So they wait until every file has been read, and a map
//! that is past a limit is refused before any of that work is done.

use super::Reading;
use super::data::{self, Compression};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Catalog, CellsWriter, Content, Patch};
use crate::plane::Lattice;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A layer's cells as its file has them.
pub(super) struct Encoded<'a> {
    pub patches: Vec<EncodedPatch<'a>>,
    pub compression: Option<Compression>,
    pub is_chunked: bool,
    pub catalog: Arc<Catalog>,
    pub lattice: Lattice,
}

pub(super) struct EncodedPatch<'a> {
    pub patch: Patch,
    pub text: Cow<'a, str>,
    pub is_base64: bool,
}

impl Reading<'_> {
    /// The content of the layer that is added to the draft next. Compressed cells are left to [`Reading::inflate`].
    pub(super) fn take_cells(&mut self, cells: Encoded) -> Result<Content> {
        for each in &cells.patches {
            cells.blame(each.patch, self.budget.declare_cells(each.patch.size))?;
        }
        if cells.compression.is_none() {
            return cells.decode(self.budget);
        }
        self.compressed.push((self.draft.layers.len(), cells.into_owned()));
        Ok(Content::Nothing)
    }

    /// Fills in the layers whose cells are compressed. A world does without a map whose cells are damaged.
    pub(super) fn inflate(&mut self) -> Result<()> {
        let mut damaged = BTreeSet::new();
        for (index, cells) in std::mem::take(&mut self.compressed) {
            let (layer, content) = &mut self.draft.layers[index];
            if damaged.contains(&layer.level().index()) {
                continue;
            }
            match cells.decode(self.budget).map_err(|error| layer.blame(error)) {
                Ok(decoded) => *content = decoded,
                Err(error) => {
                    damaged.insert(layer.level().index());
                    if damaged.len() == self.draft.levels.len() {
                        return Err(error);
                    }
                    self.do_without("a map", error)?;
                }
            }
        }
        self.draft.levels.retain(|level| !damaged.contains(&level.index()));
        self.draft.layers.retain(|(layer, _)| !damaged.contains(&layer.level().index()));
        Ok(())
    }
}

impl Encoded<'_> {
    fn decode(&self, budget: &mut Budget) -> Result<Content> {
        let mut writer = CellsWriter::new(&self.catalog, &self.lattice);
        for EncodedPatch { patch, text, is_base64 } in &self.patches {
            writer.begin(*patch);
            let read = if *is_base64 {
                data::read_base64(text, self.compression, patch.cell_count(), &mut writer)
            } else {
                data::read_numbers(text, patch.cell_count(), &mut writer)
            };
            self.blame(*patch, read)?;
        }
        let cells = writer.finish();
        // Cells are paid for as they are declared, but each different tile costs far more than a cell.
        budget.spend_points(cells.palette.len())?;
        Ok(Content::Cells(cells, self.catalog.clone()))
    }

    fn blame(&self, patch: Patch, result: Result<()>) -> Result<()> {
        result.map_err(|error| if self.is_chunked { error.within(describe_chunk(patch.corner)) } else { error })
    }

    fn into_owned(self) -> Encoded<'static> {
        let Encoded { patches, compression, is_chunked, catalog, lattice } = self;
        let owned =
            |EncodedPatch { patch, text, is_base64 }| EncodedPatch { patch, text: text.into_owned().into(), is_base64 };
        Encoded { patches: patches.into_iter().map(owned).collect(), compression, is_chunked, catalog, lattice }
    }
}

pub(super) fn describe_chunk([x, y]: [impl std::fmt::Display; 2]) -> String {
    format!("chunk at [{x}, {y}]")
}
