//! `vedette record`

use std::{path::PathBuf, str::FromStr};

use clap::Args;

use super::{
    Failure,
    options::{Subject, Viewpoint},
    tell,
};
use crate::{paint::picture, save::write_atomically, umpire::Seat};

#[derive(Args)]
pub struct Record {
    #[command(flatten)]
    subject: Subject,
    /// The picture to write, ending in .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1920x1080")]
    size: Pixels,
    #[command(flatten)]
    viewpoint: Viewpoint,
}

#[derive(Clone, Copy)]
struct Pixels([u32; 2]);

impl FromStr for Pixels {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.parse().ok().filter(|side| (16..=8192).contains(side));
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
        sides.map(Self).ok_or("give a width and a height from 16 to 8192, as in 1280x720")
    }
}

impl Record {
    pub fn execute(self) -> Result<(), Failure> {
        let cannot =
            |why: &dyn std::fmt::Display| Failure::Other(format!("cannot write {}: {why}", self.output.display()));
        if !self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            return Err(cannot(&"`record` writes only .png pictures"));
        }
        let umpire = self.subject.played()?.umpire;
        // An open table shows all that either army knows, and leaves unscouted markers face down.
        let seat = self.viewpoint.seat(&umpire.terms().battle.setting, Seat::Open)?;
        let knowledge = umpire.knowledge(seat, umpire.journal().len());
        let pixmap = picture(knowledge.view(), self.size.0).ok_or_else(|| cannot(&"the picture has no size"))?;
        let png = pixmap.encode_png().map_err(|error| cannot(&error))?;
        write_atomically(&self.output, &png).map_err(|error| cannot(&error))?;
        tell(format_args!("wrote {}", self.output.display()));
        Ok(())
    }
}
