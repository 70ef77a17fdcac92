//! What blank blocks and face-down markers could be, going only by what one army knows.

use crate::engine::{
    geometry::Solid,
    rules::{Arm, Going, HIGHEST_NUMBER, Quality, draw},
    scenario::Identity,
    umpire::{Guess, MarkerView, Piece, View},
};

/// Each thing is taken for what it most often is.
pub struct Likeliest;

/// Each thing is drawn by lot from what it could be.
pub struct ByLot {
    pub seed: u64,
}

impl Guess for Likeliest {
    fn blank_block(&mut self, view: View, block: Piece) -> Identity {
        stranger(view, block, Arm::Infantry, Quality::Regular)
    }

    fn marker(&mut self, view: View, marker: MarkerView) -> u8 {
        let numbers = possible_numbers(view, marker);
        let find = |number| view.rules().variable_terrain.find(marker.site.ground, number);
        let alike = |&number: &u8| numbers.iter().filter(|&&other| find(other).bonus == find(number).bonus).count();
        numbers.iter().copied().max_by_key(alike).unwrap_or(HIGHEST_NUMBER)
    }
}

impl Guess for ByLot {
    /// The enemy's army is taken to be made up like the units that are known.
    fn blank_block(&mut self, view: View, block: Piece) -> Identity {
        let known: Vec<_> = view.roll().filter_map(|it| it.identity).filter(|it| it.arm != Arm::Baggage).collect();
        let like = known.get(draw(self.seed, 0, block.id.index() as u64, known.len()));
        like.map_or_else(|| Likeliest.blank_block(view, block), |like| stranger(view, block, like.arm, like.quality))
    }

    fn marker(&mut self, view: View, marker: MarkerView) -> u8 {
        let numbers = possible_numbers(view, marker);
        numbers.get(draw(self.seed, 1, marker.id.index() as u64, numbers.len())).copied().unwrap_or(HIGHEST_NUMBER)
    }
}

/// It is taken to belong to the nearest HQ.
fn stranger(view: View, block: Piece, arm: Arm, quality: Quality) -> Identity {
    let gap = |hq: &Piece| hq.base.distance_to(block.pose().at).0;
    let leaders = view.pieces().filter(|it| it.army == block.army && it.leads.is_some());
    let command = leaders.min_by(|a, b| gap(a).total_cmp(&gap(b))).and_then(|hq| hq.leads);
    Identity { key: String::new(), name: String::new(), arm, quality, command, light: false, tags: Vec::new() }
}

/// Ground on which a unit stands is not impassable.
fn possible_numbers(view: View, marker: MarkerView) -> Vec<u8> {
    let is_barred =
        |&number: &u8| view.rules().variable_terrain.find(marker.site.ground, number).going == Going::Impassable;
    let is_trodden = || view.units_near(marker.site.region.bounds()).any(|it| it.base.core().overlaps(marker.ground));
    (1..=HIGHEST_NUMBER).filter(|number| !(is_barred(number) && is_trodden())).collect()
}
