//! A round as it is fought: the dice, and each hit walking the track.

use bevy_egui::egui::{Color32, Ui};

use super::{
    canvas::Canvas,
    dice, hit_track,
    hit_track::HitTrack,
    odds, theme,
    theme::{bold, italic, plain},
    widgets,
};
use crate::{
    engine::{
        prose,
        prose::RolledDie,
        rules::{Die, Side, blocks::Hit},
        umpire::{Event, View},
    },
    render::table::{BlocksRound, EventAnimation},
};

/// Each side has its own dice, and under them what the other's did to it.
pub fn show(ui: &mut Ui, view: View, blocks_round: &BlocksRound, animation: Option<&EventAnimation>) {
    let rolling = animation
        .filter(|animation| matches!(animation.event, Event::RoundRolled { .. }))
        .map_or(1.0, EventAnimation::share);
    ui.spacing_mut().item_spacing.y = 3.0;
    for side in Side::BOTH {
        let (throw, tint) = (&blocks_round.throws[side], theme::army_colour(view.setting(), blocks_round.armies[side]));
        ui.separator();
        widgets::entry(
            ui,
            bold(&blocks_round.names[side]).color(tint),
            italic(if side == Side::Attacker { "attacker" } else { "defender" }),
        );
        if !throw.faces.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for (nth, &face) in throw.faces.iter().enumerate() {
                    dice::die(
                        ui,
                        dice::tumbling(RolledDie { face, missed: face < throw.hits_on, die: Die::D6 }, nth, rolling),
                        38.0,
                        tint,
                    );
                }
                let scored =
                    if rolling > 0.6 { format!(": {}", prose::counted(throw.hits(), "hit")) } else { String::new() };
                ui.label(plain(format!("needs {}+{scored}", throw.hits_on)));
            });
        }
        for modifier in &throw.modifiers {
            odds::modifier_row(ui, modifier);
        }
        if !blocks_round.throws[side.other()].faces.is_empty() {
            let being_hit = |animation: &&EventAnimation| matches!(animation.event, Event::HitsTaken { piece, .. } if piece == blocks_round.pieces[side]);
            let landed = animation.filter(being_hit).map_or(usize::MAX, EventAnimation::hits_landed);
            let has_arrows =
                blocks_round.walks[side].iter().flat_map(|walk| &walk.hits).any(|hit| matches!(hit, Hit::Taken { .. }));
            track(ui, &HitTrack::of(blocks_round, side, landed), has_arrows, tint);
        }
    }
}

/// The room for its arrows is kept only if a hit will need it.
fn track(ui: &mut Ui, track: &HitTrack, has_arrows: bool, tint: Color32) {
    let unused = if has_arrows { 0.0 } else { hit_track::ARROWS - 4.0 };
    let canvas = Canvas::allocate(ui, hit_track::HEIGHT - unused, ui.available_width() / hit_track::WIDTH);
    track.paint(&canvas.part(canvas.whole().with_min_y(-unused)), tint);
}
