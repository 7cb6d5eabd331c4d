//! The options that say what to load and what in it is solid.

use crate::failure::Failure;
use crate::pair::pair;
use hitwell::World;
use hitwell_levels::{Error, ErrorKind, Map, Options};
use std::path::{Path, PathBuf};

/// The options of every command that loads a map.
#[derive(Default, clap::Args)]
pub struct Loading {
    /// Make what this selector picks solid. With no selector at all, they are guessed
    #[arg(long, value_name = "SELECTOR")]
    solid: Vec<String>,
    /// Make what this selector picks block only from above
    #[arg(long, value_name = "SELECTOR")]
    one_way: Vec<String>,
    /// Make sensors of what this selector picks
    #[arg(long, value_name = "SELECTOR")]
    sensor: Vec<String>,
    /// Guess more selectors besides those given
    #[arg(long)]
    guess: bool,
    /// Load only this level of an LDtk project, or this map of a Tiled world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Take the defaults of Tiled's classes from this project [default: the nearest .tiled-project]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// Where the map's origin lands [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = pair, allow_hyphen_values = true)]
    at: Option<[f32; 2]>,
    /// The length of one of the editor's pixels [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    scale: Option<f32>,
}

impl Loading {
    pub fn load(&self, world: &mut World, path: &Path) -> Result<Map, Error> {
        let has_selectors = self.solid.len() + self.one_way.len() + self.sensor.len() > 0;
        let options = Options::new().guess(self.guess || !has_selectors);
        let options = self.solid.iter().cloned().fold(options, Options::solid);
        let options = self.one_way.iter().cloned().fold(options, Options::one_way);
        let options = self.sensor.iter().cloned().fold(options, Options::sensor);
        let options = self.level.iter().fold(options, Options::level);
        let options = self.project.iter().fold(options, Options::project);
        Map::load(world, path, &options.at(self.at.unwrap_or_default()).scale(self.scale.unwrap_or(1.0)))
    }
}

pub fn failure(error: Error) -> Failure {
    let wants_selector = error.kind() == ErrorKind::NothingSolid;
    Failure::new(format!("{error}{}", if wants_selector { "\nPass one with --solid." } else { "" }))
}
