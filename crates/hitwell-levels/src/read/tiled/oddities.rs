//! Warns of the tiles in use that their tileset's file does not describe well enough.

use crate::model::{Content, Draft, Tile};

/// One warning of each kind for a layer, since a grown image can add hundreds of tiles.
pub(in crate::read) fn warn_of_odd_tiles(draft: &mut Draft) {
    for (layer, content) in &draft.layers {
        let tiles: Vec<Tile> = match content {
            Content::Nothing => continue,
            Content::Cells(cells, catalog) => {
                // A tile without shapes fills its cell, whatever its size.
                let tiles = cells.palette[1..].iter().filter_map(|(code, _)| catalog.tile(*code).ok());
                tiles.filter(|tile| tile.is_uncounted() || !tile.shapes().is_empty()).collect()
            }
            Content::Objects(objects) => objects.iter().filter_map(|object| object.tile()).collect(),
        };
        for oddity in [uncounted, sizeless] {
            let mut odd: Vec<_> = tiles.iter().filter(|tile| oddity(tile).is_some()).collect();
            odd.sort_by_key(|tile| tile.code);
            odd.dedup_by_key(|tile| tile.code);
            let Some((first, cause)) = odd.first().and_then(|first| Some((first, oddity(first)?))) else { continue };
            let others = if odd.len() > 1 { format!(" (and so for {} more)", odd.len() - 1) } else { String::new() };
            draft.warnings.add(format!("{}: {}: {cause}{others}", layer.describe_in_level(), first.describe()));
        }
    }
}

fn uncounted<'a>(tile: &Tile<'a>) -> Option<&'a str> {
    tile.is_uncounted()
        .then_some("its tileset's file has no such tile, as when the image has grown, so it is a plain tile")
}

fn sizeless<'a>(tile: &Tile<'a>) -> Option<&'a str> {
    tile.art?.1.unknown_size.as_deref()
}
