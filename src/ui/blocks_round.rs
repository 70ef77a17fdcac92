//! A round as it is fought: the dice, and each hit walking the track.

use bevy_egui::egui::{Color32, Label, Ui};

use super::{
    canvas::Canvas,
    dice, finger, hit_track,
    hit_track::HitTrack,
    odds, theme,
    theme::{SMALL, bold, plain},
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

/// In points. It leaves room for three dice.
const WORDS_WIDTH: f32 = 190.0;

const TRACK_SCALE: f32 = 0.68;

/// Each side has its own dice, and under them what the other's did to it.
pub fn show(ui: &mut Ui, view: View, blocks_round: &BlocksRound, animation: Option<&EventAnimation>) {
    let rolling = animation
        .filter(|animation| matches!(animation.event, Event::RoundRolled { .. }))
        .map_or(1.0, EventAnimation::share);
    ui.spacing_mut().item_spacing.y = 3.0;
    for side in Side::BOTH {
        let (throw, tint) = (&blocks_round.throws[side], theme::army_colour(view.setting(), blocks_round.armies[side]));
        ui.separator();
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(WORDS_WIDTH);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(bold(&blocks_round.names[side]).color(tint)).truncate());
                let role = if side == Side::Attacker { "Attacker" } else { "Defender" };
                ui.label(
                    plain(match (throw.faces.is_empty(), rolling > 0.6) {
                        (true, _) => role.to_owned(),
                        (false, false) => format!("{role} needs {}+", throw.hits_on),
                        (false, true) => {
                            format!("{role} needs {}+: {}", throw.hits_on, prose::counted(throw.hits(), "hit"))
                        }
                    })
                    .size(SMALL),
                );
            });
            finger::running_text(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (nth, &face) in throw.faces.iter().enumerate() {
                    let die = RolledDie { face, missed: face < throw.hits_on, die: Die::D6 };
                    dice::die(ui, dice::tumbling(die, nth, rolling), 36.0, tint);
                }
            });
        });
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
    let canvas = Canvas::allocate(ui, hit_track::HEIGHT - unused, TRACK_SCALE);
    let margin = (canvas.size.x - hit_track::WIDTH).max(0.0) / 2.0;
    track.paint(&canvas.part(canvas.whole().with_min_x(margin).with_min_y(-unused)), tint);
}
