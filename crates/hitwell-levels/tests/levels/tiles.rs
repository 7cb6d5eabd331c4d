//! Where the tiles of an orthogonal layer land.

use crate::help::*;
use hitwell::World;

const SMALL: &str = r#"tilewidth="16" tileheight="16""#;
const TALL: &str = r#"tilewidth="16" tileheight="48""#;
/// Near the top-left corner, and wider than it is high.
const CHIP: &str = r#"<object x="1" y="2" width="6" height="2"/>"#;

fn with_tile(tileset: &str, tile: u32) -> World {
    map(SQUARES, &format!("{tileset}{}", one_tile([0, 0], tile))).world()
}

#[test]
fn the_diagonal_flip_comes_before_the_other_two() {
    for (flips, expected) in [
        (0, [1.0, 2.0, 7.0, 4.0]),
        (FLIP_X, [9.0, 2.0, 15.0, 4.0]),
        (FLIP_Y, [1.0, 12.0, 7.0, 14.0]),
        (FLIP_X | FLIP_Y, [9.0, 12.0, 15.0, 14.0]),
        (DIAGONAL, [2.0, 1.0, 4.0, 7.0]),
        (DIAGONAL | FLIP_X, [12.0, 1.0, 14.0, 7.0]),
        (DIAGONAL | FLIP_Y, [2.0, 9.0, 4.0, 15.0]),
        (DIAGONAL | FLIP_X | FLIP_Y, [12.0, 9.0, 14.0, 15.0]),
    ] {
        assert_covers(&with_tile(&shaped(SMALL, "", CHIP), 1 | flips), expected);
        assert_covers(&with_tile(&shaped(SMALL, "", CHIP), 1 | flips | TURN_120), expected);
    }
}

#[test]
fn a_large_tile_sits_on_its_cells_bottom_left_corner_after_any_swap() {
    let whole = shaped(TALL, "", r#"<object width="16" height="48"/>"#);
    assert_covers(&with_tile(&whole, 1), [0.0, -32.0, 16.0, 16.0]);
    assert_covers(&with_tile(&whole, 1 | DIAGONAL), [0.0, 0.0, 48.0, 16.0]);
    assert_covers(&with_tile(&shaped(TALL, "", CHIP), 1 | DIAGONAL | FLIP_X), [44.0, 1.0, 46.0, 7.0]);
}

#[test]
fn a_tileoffset_is_added_last_and_unflipped() {
    let tileset = shaped(SMALL, r#"<tileoffset x="100" y="10"/>"#, CHIP);
    assert_covers(&with_tile(&tileset, 1), [101.0, 12.0, 107.0, 14.0]);
    assert_covers(&with_tile(&tileset, 1 | DIAGONAL | FLIP_X), [112.0, 11.0, 114.0, 17.0]);
}

#[test]
fn a_tile_without_shapes_fills_its_cell_whatever_its_picture() {
    assert_covers(&with_tile(&shaped(TALL, r#"<tileoffset x="5" y="5"/>"#, CHIP), 2), [0.0, 0.0, 16.0, 16.0]);
    let only_a_point = shaped(TALL, "", r#"<object x="3" y="3"><point/></object>"#);
    assert_covers(&with_tile(&only_a_point, 1), [0.0, 0.0, 16.0, 16.0]);
}

#[test]
fn shapes_are_not_clipped_and_a_cell_may_hold_several() {
    let world = with_tile(
        &shaped(SMALL, "", r#"<object x="-40" width="4" height="4"/><object x="60" y="30" width="4" height="4"/>"#),
        1,
    );
    assert_covers(&world, [-40.0, 0.0, 64.0, 34.0]);
    assert!(!is_solid(&world, [8.0, 8.0]));
}

#[test]
fn a_tiles_shape_can_be_turned() {
    let turned = shaped(SMALL, "", r#"<object x="8" y="4" width="6" height="2" rotation="90"/>"#);
    assert_covers(&with_tile(&turned, 1), [6.0, 4.0, 8.0, 10.0]);
    let slanted = shaped(SMALL, "", r#"<object x="8" y="0" width="10" height="10" rotation="45"/>"#);
    assert_covers(&with_tile(&slanted, 1), [0.929, 0.0, 15.071, 14.142]);
}

#[test]
fn tilerendersize_and_fillmode_scale_shapes() {
    let whole = r#"<object width="64" height="32"/>"#;
    let stretched = r#"tilewidth="64" tileheight="32" tilerendersize="grid""#;
    assert_covers(&with_tile(&shaped(stretched, "", whole), 1), [0.0, 0.0, 16.0, 16.0]);
    let fitted = format!(r#"{stretched} fillmode="preserve-aspect-fit""#);
    assert_covers(&with_tile(&shaped(&fitted, "", whole), 1), [0.0, 4.0, 16.0, 12.0]);
}

#[test]
fn shapes_on_an_isometric_tileset_grid_are_projected_onto_the_pictures_foot() {
    let grid = r#"<grid orientation="isometric" width="16" height="8"/>"#;
    let world = with_tile(&shaped(TALL, grid, r#"<object width="8" height="8"/>"#), 1);
    assert_covers(&world, [0.0, 8.0, 16.0, 16.0]);
    assert!(is_solid(&world, [8.0, 12.0]) && !is_solid(&world, [1.0, 9.0]));
}

#[test]
fn a_collection_has_gaps_and_ids_above_its_count() {
    let collection = format!(
        r#"<tileset firstgid="1" name="props" tilewidth="64" tileheight="64" tilecount="3" columns="0">
            <tile id="0"><image source="a.png" width="64" height="64"/></tile>
            <tile id="40"><image source="b.png" width="20" height="30"/><objectgroup>{CHIP}</objectgroup></tile>
            <tile id="41" x="8" y="8" width="10" height="10"><image source="a.png" width="64" height="64"/><objectgroup>{CHIP}</objectgroup></tile>
        </tileset>"#
    );
    assert_covers(&with_tile(&collection, 41), [1.0, -12.0, 7.0, -10.0]);
    assert_covers(&with_tile(&collection, 42), [1.0, 8.0, 7.0, 10.0]);
    let in_a_gap = map(SQUARES, &format!("{collection}{}", one_tile([0, 0], 2)));
    assert_warns(&in_a_gap.load(&solid("layer:L")).1, &["tile id 2", "\"props\""]);
}

#[test]
fn chunks_may_be_negative_and_outside_the_declared_size() {
    let chunks = r#"<layer name="L" width="4" height="4"><data encoding="csv">
        <chunk x="-16" y="-2" width="2" height="2">0,1,0,0</chunk><chunk x="30" y="16" width="2" height="2">0,0,1,0</chunk>
    </data></layer><layer name="Blank" width="4" height="4"><data encoding="csv"/></layer>"#;
    let world = map(&format!(r#"{SQUARES} infinite="1""#), &format!("{PLAIN}{chunks}")).world();
    assert_covers(&world, [-240.0, -32.0, 496.0, 288.0]);
    assert_eq!(world.colliders().count(), 1);
}

#[test]
fn chunks_too_far_apart_for_one_grid_still_load() {
    let chunks = r#"<layer name="L"><data encoding="csv">
        <chunk x="-100000" y="-100000" width="1" height="1">1</chunk><chunk x="100000" y="100000" width="2" height="1">0,1</chunk>
    </data></layer>"#;
    let world = map(SQUARES, &format!("{PLAIN}{chunks}")).world();
    assert!(is_solid(&world, [-1_599_992.0, -1_599_992.0]) && is_solid(&world, [1_600_024.0, 1_600_008.0]));
    assert!(!is_solid(&world, [1_600_008.0, 1_600_008.0]));
}

#[test]
fn the_offsets_of_groups_and_layers_add_up_and_hidden_layers_count() {
    let inner = one_tile([1, 0], 1).replace("name=\"L\"", r#"name="Inner" offsetx="1" offsety="2" visible="0""#);
    let groups =
        format!(r#"{PLAIN}<group name="L" offsetx="100"><group offsetx="10" offsety="20">{inner}</group></group>"#);
    assert_covers(&map(SQUARES, &groups).world(), [127.0, 22.0, 143.0, 38.0]);
}

#[test]
fn at_scale_and_a_y_up_world_place_every_pixel() {
    let body = format!("{}{}", shaped(SMALL, "", CHIP), one_tile([1, 2], 1));
    let turned = objects(r#"<object x="17" y="36" width="2" height="6" rotation="-90"/>"#);
    for folder in [map(SQUARES, &body), map(SQUARES, &turned)] {
        let options = solid("layer:L").at([100.0, 200.0]).scale(0.5);
        assert_covers(&folder.load(&options).0, [108.5, 217.0, 111.5, 218.0]);
        let mut world = World::y_up();
        folder.load_into(&mut world, &options).unwrap();
        assert_covers(&world, [108.5, 182.0, 111.5, 183.0]);
    }
}

#[test]
fn a_large_layer_of_many_different_tiles_keeps_every_cell() {
    let mut dice = fastrand::Rng::with_seed(1);
    let cells: Vec<u32> = (0..70 * 50)
        .map(|index| if index / 600 == 2 { 7 } else { (dice.usize(..2) * dice.usize(..900)) as u32 })
        .collect();
    let tileset = PLAIN.replace("\"8\"", "\"900\"");
    let (world, map) = map(SQUARES, &format!("{tileset}{}", layer("L", 70, &cells))).load(&solid("layer:L"));
    let grid = world.colliders().next().unwrap().id();
    for (index, tile) in (0..).zip(&cells) {
        assert_eq!(map.cell_source(&world, grid, [index % 70, index / 70]).unwrap().tile().unwrap_or(0), *tile);
    }
    assert_eq!(map.picks()[0].cells(), cells.iter().filter(|tile| **tile != 0).count() as u64);
}

/// A whole layer is mostly read cell by cell, and chunks are always placed tile by tile.
#[test]
fn a_layer_gives_the_same_grids_whole_or_as_chunks() {
    let tileset = PLAIN.replace("/>", r#"><tile id="0" type="Water"/></tileset>"#);
    for seed in 0..40 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let (width, height, rarity) = (dice.usize(1..90), 2 * dice.usize(1..40), 1 << dice.u32(..10));
        let mut cells: Vec<u32> =
            (0..width * height).map(|_| if dice.u32(..rarity) == 0 { dice.u32(1..=8) } else { 0 }).collect();
        let hole = dice.usize(..cells.len());
        cells[hole / 3..hole].fill(0);
        cells[..2].copy_from_slice(&[1, 2]);

        let chunk = |(half, cells): (usize, &[u32])| {
            let (y, height) = (half * height / 2, height / 2);
            format!(r#"<chunk x="0" y="{y}" width="{width}" height="{height}">{}</chunk>"#, csv(cells))
        };
        let chunks: String = cells.chunks(cells.len() / 2).enumerate().map(chunk).collect();
        let chunked = format!(r#"<layer name="L"><data encoding="csv">{chunks}</data></layer>"#);
        let [whole, chunked] = [layer("L", width, &cells), chunked].map(|layer| {
            let world = map(SQUARES, &format!("{tileset}{layer}")).load(&solid("layer:L").sensor("class:Water")).0;
            world.colliders().map(|grid| grid.to_collider()).collect::<Vec<_>>()
        });
        assert_eq!((whole.len(), &whole), (2, &chunked), "seed {seed}");
    }
}
