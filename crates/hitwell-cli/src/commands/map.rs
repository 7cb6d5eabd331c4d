//! `hitwell map`: says what in a Tiled or LDtk map became solid and why, and draws it.

use crate::area::Area;
use crate::failure::Failure;
use crate::map::{Loading, failure, report, report_json};
use crate::pair::pair;
use crate::picture;
use crate::text::printable;
use hitwell::{Camera, ColliderId, Drawing, World};
use hitwell_levels::Map;
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Selectors:
  layer:Walls          everything in that layer or group
  class:Spike          tiles, shapes of tiles, objects and entities of that class
  name:Gate            objects of that name
  property:collides    whatever has that property true (property:physics.solid for a member of a class)
  property:kind=Icy    whatever has that value, flag or list item
  value:dirt           IntGrid cells, by identifier or number
  tile:Terrain/7-12    tiles by their id within a tileset (tile:7 within any)
  tag:solid            in LDtk, entities with that tag, tiles with that enum tag, IntGrid cells in that group
  shapes               tiles and tile objects that have collision shapes
  A & !B               what A picks and B does not

Examples:
  hitwell map cave.tmx --out cave.png       Guess what is solid, and draw it
  hitwell map cave.tmx --solid layer:Ground --sensor class:Spike
  hitwell map game.ldtk --level Cellar --solid value:dirt --json

Exit status: 0, or 2 after bad input or when nothing is marked solid.";

/// The picture is this many pixels wide and high at most, unless a size is given.
const PICTURE: f32 = 1600.0;
const THINNEST_PICTURE: f32 = 400.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Tiled map or world, or an LDtk project
    file: PathBuf,
    #[command(flatten)]
    loading: Loading,
    /// Draw the colliders to this .png or .svg file
    #[arg(long, short, value_name = "PICTURE")]
    out: Option<PathBuf>,
    /// The size of that picture in pixels [default: to suit the map]
    #[arg(long, value_name = "WIDTH,HEIGHT", value_parser = size, requires = "out")]
    size: Option<[f32; 2]>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<[f32; 2], String> {
    pair(text).and_then(|size| picture::pixels(size).map(|_| size))
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    args.out.as_deref().map(picture::Format::of).transpose().map_err(Failure::new)?;
    let mut world = World::new();
    let map = match args.loading.load(&mut world, &args.file) {
        Ok(map) => map,
        Err(error) => {
            if args.json {
                writeln!(io::stdout(), "{}", json!({ "error": error.to_string() }))?;
            }
            return Err(failure(error));
        }
    };
    if let Some(out) = &args.out {
        let camera = Camera::fit(&world, args.size.unwrap_or_else(|| picture_size(&world)));
        picture::write(out, &world, &camera, Drawing::new(), |collider| title(&map, collider)).map_err(Failure::new)?;
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", report_json(&map, &world)?)?;
    } else {
        let mut lines = report(&args.file, &map, &world);
        lines.extend(args.out.iter().flat_map(|out| [String::new(), format!("Drew {}", out.display())]));
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn picture_size(world: &World) -> [f32; 2] {
    let size = Area::of(world).size;
    [size.x, size.y].map(|side| (PICTURE * (side / size.x.max(size.y))).round().max(THINNEST_PICTURE))
}

fn title(map: &Map, collider: ColliderId) -> Option<String> {
    let source = map.source(collider)?;
    let id = source.object().map(|object| format!("#{}", object.id())).unwrap_or_default();
    let words = [source.layer().name(), source.name(), source.class(), &id];
    Some(words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}
