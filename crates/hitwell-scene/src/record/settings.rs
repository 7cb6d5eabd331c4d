//! Options and shapes, as the keys of a step.

use crate::limits::MAX_STEP_BYTES;
use crate::value::Value;
use hitwell::{Setting, Shape, ShapeView, Tile, Tiles};

/// The error says why the recording cannot go on.
pub(super) type Result<T> = std::result::Result<T, &'static str>;
pub(super) type Entries = Vec<(&'static str, Value)>;

pub(super) const TOO_BIG: &str = "a step would be past the limit of 64 MiB";
pub(super) const UNKNOWN: &str = "the game did something that this version of hitwell-scene cannot write";

pub(super) fn keys(settings: &[(&'static str, Setting)]) -> Result<Entries> {
    settings.iter().map(|(name, setting)| key(name, setting)).collect()
}

fn key(name: &'static str, setting: &Setting) -> Result<(&'static str, Value)> {
    let value = match *setting {
        Setting::Flag(flag) => flag.into(),
        Setting::Number(number) => number.into(),
        Setting::Angle(angle) => angle.to_degrees().into(),
        Setting::Point(point) => point.into(),
        Setting::Tag(tag) => tag.into(),
        Setting::Layers(bits) => Value::list((0..u64::BITS).filter(|layer| bits >> layer & 1 == 1)),
        Setting::Word(word) => word.into(),
        Setting::Shape(ref given) => return shape(given),
        _ => return Err(UNKNOWN),
    };
    Ok((name, value))
}

fn shape(shape: &Shape) -> Result<(&'static str, Value)> {
    Ok(match shape.view() {
        ShapeView::Circle(radius) => ("circle", radius.into()),
        ShapeView::Rect(size) => ("rect", size.into()),
        ShapeView::Capsule(size) => ("capsule", size.into()),
        ShapeView::Segment(ends) => ("segment", Value::list(ends)),
        ShapeView::Polygon(points) => ("polygon", Value::list(points.iter().copied())),
        ShapeView::Polyline(points) => ("polyline", Value::list(points.iter().copied())),
        ShapeView::Tiles(tiles) => {
            let keys = [("size", tiles.cell_size().into()), ("rows", rows(tiles)?)];
            let columns = (tiles.rows() == 0).then(|| ("columns", tiles.columns().into()));
            let legend = legend(tiles)?.map(|legend| ("legend", legend));
            ("tiles", Value::object(keys.into_iter().chain(columns).chain(legend)))
        }
        _ => return Err(UNKNOWN),
    })
}

/// Rows stop at their last tile, but for the first, which gives the grid its width.
fn rows(tiles: &Tiles) -> Result<Value> {
    const QUOTES_AND_COMMA: usize = 3;
    if tiles.rows() as usize > MAX_STEP_BYTES / QUOTES_AND_COMMA {
        return Err(TOO_BIG);
    }
    let mut lengths: Vec<u32> = (0..tiles.rows()).map(|row| if row == 0 { tiles.columns() } else { 0 }).collect();
    for ([column, row], _) in tiles.filled() {
        lengths[row as usize] = lengths[row as usize].max(column + 1);
    }
    if lengths.iter().map(|&length| length as usize).sum::<usize>() > MAX_STEP_BYTES {
        return Err(TOO_BIG);
    }
    let row = |(length, row): (u32, u32)| (0..length).filter_map(|column| tiles.get([column, row])).collect::<String>();
    Ok(Value::list(lengths.into_iter().zip(0..).map(row)))
}

fn legend(tiles: &Tiles) -> Result<Option<Value>> {
    let given: Vec<_> = tiles.legend_entries().collect();
    let mut entries = Vec::new();
    for same in given.chunk_by(|a, b| a.0 == b.0) {
        let value = match same {
            [(_, only)] => tile(only)?,
            _ => Value::List(same.iter().map(|(_, each)| tile(each)).collect::<Result<_>>()?),
        };
        entries.push((same[0].0.to_string().into(), value));
    }
    Ok((!entries.is_empty()).then_some(Value::Object(entries)))
}

fn tile(tile: &Tile) -> Result<Value> {
    let offset = Some(tile.shape_offset()).filter(|offset| offset.x.to_bits() | offset.y.to_bits() != 0);
    let options = [offset.map(|offset| ("offset", offset.into())), tile.is_one_way().then(|| ("one_way", true.into()))];
    Ok(Value::object([shape(tile.shape())?].into_iter().chain(options.into_iter().flatten())))
}
