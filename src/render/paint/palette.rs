//! The colours of the map, the pieces and the panels.

use crate::engine::scenario::{Colour, CommandId, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tint {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Tint {
    pub const fn hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self { rgb: [red, green, blue], alpha: 255 }
    }

    pub const fn at(self, opacity: f32) -> Self {
        Self { alpha: (opacity * 255.0) as u8, ..self }
    }

    /// The colour as SVG writes it.
    pub fn code(self) -> String {
        let [red, green, blue] = self.rgb;
        format!("#{red:02X}{green:02X}{blue:02X}")
    }
}

pub const PAPER: Tint = Tint::hex(0xF1E6CB);
pub const INK: Tint = Tint::hex(0x3B2C1E);
pub const SOFT_INK: Tint = Tint::hex(0x7A6244);
pub const HACHURE: Tint = Tint::hex(0x5E4830);
pub const EARTH: Tint = Tint::hex(0xB8935E);
pub const STONE: Tint = Tint::hex(0xCFC5AE);
pub const ROAD: Tint = Tint::hex(0xF3DDA6);
pub const SHADOW: Tint = Tint::hex(0x2A1C0E);

pub const WOOD: Tint = Tint::hex(0xA9B583);
pub const CORN: Tint = Tint::hex(0xE6CF8A);
pub const PLOUGH: Tint = Tint::hex(0xD6B58A);
pub const MEADOW: Tint = Tint::hex(0xC9CF9C);
pub const ROUGH: Tint = Tint::hex(0xC6BC80);
pub const TOWN: Tint = Tint::hex(0xE3C3A0);
pub const WATER: Tint = Tint::hex(0xA5C6C4);

/// Unscouted ground.
pub const AMBER: Tint = Tint::hex(0xF0A81E);
/// Private knowledge, or a house rule at work.
pub const TEAL: Tint = Tint::hex(0x1F5F5B);
pub const GOLD: Tint = Tint::hex(0xF2CE72);

pub const DESK: Tint = Tint::hex(0x221C17);
pub const DARK_CARD: Tint = Tint::hex(0x302820);
pub const EDGE: Tint = Tint::hex(0x544634);
pub const BRASS: Tint = Tint::hex(0xC9A45C);
pub const CREAM: Tint = Tint::hex(0xFBF4E0);
pub const DIM: Tint = Tint::hex(0xBFAF90);

/// An army's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Livery {
    pub main: Tint,
    pub dark: Tint,
    /// The face of a spent block.
    pub pale: Tint,
    /// Legible on a dark card.
    pub light: Tint,
    /// The teeth of a light brigade, and the edge of a label. Grey would be lost on the map without a brighter one.
    pub trim: Tint,
}

impl Livery {
    pub fn of(colour: Colour) -> Self {
        let [main, dark, pale, light] = match colour {
            Colour::Blue => [0x24497A, 0x142B4B, 0xA9C4EA, 0x93B4E0],
            Colour::Red => [0xB23A2A, 0x6E2016, 0xEBC9B6, 0xEB8C78],
            Colour::Grey => [0x52575E, 0x2B2E33, 0xF3F0E6, 0xC9C9C6],
            Colour::Green => [0x3A6437, 0x1E3A1D, 0xCBD8BE, 0x9CC795],
        }
        .map(Tint::hex);
        Self { main, dark, pale, light, trim: if colour == Colour::Grey { Self::of(Colour::Red).main } else { main } }
    }
}

/// The ground of a command's coin. Each army takes them from its own end, so that enemies seldom share one.
pub fn command_tint(setting: &Setting, command: CommandId) -> Tint {
    const TINTS: [u32; 8] = [0xFBF4E0, 0xF5CE5E, 0xE9B8E0, 0xCDE27A, 0xC3B4F5, 0xF4A878, 0x9FD3F5, 0x8FE0B8];
    let nth = setting.rank_of(command) % TINTS.len();
    Tint::hex(TINTS[[nth, TINTS.len() - 1 - nth][setting.command(command).army]])
}
