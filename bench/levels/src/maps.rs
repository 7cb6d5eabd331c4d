//! Large maps with plain, shaped, flipped, one-way and sensor tiles.

use base64::Engine;
use std::io::Write;

const TILESET: &str = r#"<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">
<image source="tiles.png" width="128" height="128"/>
<tile id="0" type="Water"/>
<tile id="1" type="Plank"><objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
<tile id="2"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
</tileset>"#;

#[derive(Clone, Copy, Debug)]
pub enum Terrain {
    /// Rock with hollows, pools, and slopes and planks along its edges, as a level has. About half is filled.
    Caves,
    /// Each cell by itself: half are empty, and the rest any of 64 tiles, a quarter of them flipped.
    Noise,
}

#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Csv,
    Base64,
    Zlib,
}

pub struct Map {
    pub text: String,
    pub filled: u64,
}

pub fn make(side: usize, terrain: Terrain, encoding: Encoding, seed: u64) -> Map {
    let cells: Vec<u32> = (0..side * side).map(|index| tile(terrain, [index % side, index / side], seed)).collect();
    let bytes = || cells.iter().flat_map(|cell| cell.to_le_bytes()).collect::<Vec<u8>>();
    let base64 = |bytes: Vec<u8>| base64::engine::general_purpose::STANDARD.encode(bytes);
    let (attributes, data) = match encoding {
        Encoding::Csv => {
            let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            (r#"encoding="csv""#, cells.chunks(side).map(row).collect::<Vec<_>>().join(",\n"))
        }
        Encoding::Base64 => (r#"encoding="base64""#, base64(bytes())),
        Encoding::Zlib => {
            let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
            let packed = packer.write_all(&bytes()).and_then(|()| packer.finish()).expect("memory can be written");
            (r#"encoding="base64" compression="zlib""#, base64(packed))
        }
    };
    let size = format!(r#"width="{side}" height="{side}""#);
    let text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16" infinite="0">
{TILESET}
<layer id="1" name="Ground" {size}><data {attributes}>
{data}
</data></layer>
</map>"#
    );
    Map { text, filled: cells.iter().filter(|cell| **cell != 0).count() as u64 }
}

fn tile(terrain: Terrain, [x, y]: [usize; 2], seed: u64) -> u32 {
    let roll = mix(mix(seed) ^ (x as u64) << 32 ^ y as u64);
    let (pick, flips) = (roll as u32, (roll >> 32) as u32 & 0xE000_0000);
    match terrain {
        Terrain::Noise if pick & 1 == 0 => 0,
        Terrain::Noise => (1 + (pick >> 8) % 64) | if pick & 6 == 0 { flips } else { 0 },
        Terrain::Caves => {
            let (x, y) = (x as f64 + (seed % 1000) as f64, y as f64);
            match (x * 0.11 + (y * 0.07).sin() * 2.0).sin() + (y * 0.17 + (x * 0.05).sin() * 2.0).sin() {
                ..-1.7 => 1,
                ..-0.05 => 0,
                ..0.0 => 2,
                ..0.15 => 3 | flips,
                _ => 4 + pick % 4,
            }
        }
    }
}

/// SplitMix64's finisher.
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
