//! Checking that every piece can stand where it is listed, and that the markers can be dealt.

use super::off_table;
use crate::engine::{
    geometry::Point,
    ron::{Flaws, Place},
    rules::{Going, Rules},
    scenario::{AreaId, Battle, ListedPiece, check::armies::place_of_listed_piece},
};

pub fn set_up(battle: &Battle, rules: &Rules, flaws: &mut Flaws) {
    for (index, listed_piece) in battle.listed_pieces.iter().enumerate() {
        if let Some(cause) = misplaced(listed_piece, &battle.listed_pieces[..index], battle, rules) {
            flaws.add(place_of_listed_piece(&battle.scenario, listed_piece).then("at"), cause);
        }
    }
    let all_built = battle.setting.markers.len() == battle.scenario.markers.len();
    if rules.variable_terrain.on && all_built && !battle.can_be_dealt(rules) {
        let cause =
            "no deal of the markers gives each river its `min_fords` and leaves every piece off impassable ground";
        flaws.add(Place::of("markers"), cause).fix("add markers, free their numbers, or move the pieces");
    }
}

fn misplaced(listed_piece: &ListedPiece, earlier: &[ListedPiece], battle: &Battle, rules: &Rules) -> Option<String> {
    let (setting, core, what) = (&battle.setting, listed_piece.base.core(), format!("\"{}\"", listed_piece.key));
    let is_off = |corner: &Point| corner.min(setting.table - corner).min_element() < -1e-6;
    if core.corners().iter().any(is_off) {
        return Some(off_table(&what, setting));
    }
    // HQs block nobody, and a late arrival takes the nearest free spot.
    let takes_room = |piece: &ListedPiece| piece.identity.is_some() && piece.arrives == 1;
    if takes_room(listed_piece)
        && let Some(other) = earlier.iter().find(|other| takes_room(other) && core.overlaps(&other.base))
    {
        return Some(format!("{what} stands on another piece, \"{}\"", other.key));
    }
    let is_marked = |id| rules.variable_terrain.on && setting.markers.iter().any(|marker| marker.area == Some(id));
    let barred = setting.areas.iter().enumerate().find(|&(id, area)| {
        area.going(rules) == Going::Impassable
            && battle.stands_on(listed_piece, area.region.collider(), Some(AreaId(id)))
            && !is_marked(AreaId(id))
    });
    if let Some((_, area)) = barred {
        return Some(format!("{what} stands on impassable ground, the {} \"{}\"", area.kind.name(), area.key));
    }
    let fixed = |key: &str| battle.scenario.markers.iter().find(|marker| marker.id == key)?.number;
    let barred = setting.markers.iter().filter(|_| rules.variable_terrain.on).find(|site| {
        battle.stands_on(listed_piece, site.region.collider(), site.area)
            && fixed(&site.key)
                .is_some_and(|n| rules.variable_terrain.find(site.ground, n as u8).going == Going::Impassable)
    });
    barred.map(|site| format!("{what} stands on impassable ground, that of marker \"{}\"", site.key))
}
