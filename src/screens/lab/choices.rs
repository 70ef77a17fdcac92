//! The rows in which a fight is chosen. Whatever a clause can test is there, the rarer things under More.

use bevy_egui::egui::{Align, ComboBox, DragValue, Layout, Popup, PopupCloseBehavior, Ui, vec2};
use strum::VariantArray;

use crate::{
    engine::{
        duel::{Duel, DuelGround, DuelTroops, Neighbour},
        prose::{capitalised, spaced},
        rules::{
            Arm, HIGHEST_NUMBER, Inches, MarkerGround, Quality, RuleSet, Side, State,
            clause::{GroundKind, Who},
        },
    },
    ui::{
        finger, inputs,
        theme::{DIM, plain},
        widgets,
    },
};

const ARMS: [Arm; 4] = [Arm::Infantry, Arm::Cavalry, Arm::Artillery, Arm::HorseArtillery];

pub fn caption(ui: &mut Ui, text: &str) {
    ui.allocate_ui_with_layout(vec2(78.0, 30.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_width(78.0);
        ui.label(plain(text).color(DIM))
    });
}

pub fn duel(ui: &mut Ui, duel: &mut Duel) {
    ui.horizontal_wrapped(|ui| {
        troops(ui, duel, Side::Attacker);
        let mut fires = duel.fires_from.is_some();
        ui.checkbox(&mut fires, "Fires");
        duel.fires_from = fires.then_some(duel.fires_from.unwrap_or(Duel::USUAL_RANGE));
        duel.fires_from.iter_mut().for_each(|range| {
            _ = ui.add(
                DragValue::new(&mut range.0)
                    .range(0.1..=60.0)
                    .speed(finger::drag_speed(ui, 0.05))
                    .prefix("at ")
                    .suffix("\""),
            )
        });
        ui.checkbox(&mut duel.in_the_flank, "In the flank");
    });
    ui.horizontal_wrapped(|ui| {
        troops(ui, duel, Side::Defender);
        ground(ui, duel);
    });
    *duel = duel.clone().made_possible();
}

fn troops(ui: &mut Ui, duel: &mut Duel, side: Side) {
    let (is_of_blocks, troops) = (duel.rule_set == RuleSet::Blocks, &mut duel.troops[side]);
    caption(ui, &format!("{side:?}"));
    ui.push_id(side as u8, |ui| {
        list(ui, "quality", &mut troops.quality, Quality::ALL, |it| it.name().to_owned());
    });
    let arm = troops.arm;
    ui.push_id(side as u8, |ui| list(ui, "arm", &mut troops.arm, ARMS, |it| it.name().to_owned()));
    if side == Side::Attacker && arm != troops.arm && (is_of_blocks || troops.arm.is_artillery()) {
        duel.fires_from = troops.arm.is_artillery().then_some(duel.fires_from.unwrap_or(Duel::USUAL_RANGE));
    }
    let is_plain = DuelTroops { arm: troops.arm, quality: troops.quality, ..DuelTroops::default() } == *troops;
    let button = ui
        .button(if is_plain { "More ⏷" } else { "More • ⏷" })
        .on_hover_text("Its state, formation, tags, neighbours and the rest.");
    widgets::name(&button, &format!("More of the {}", format!("{side:?}").to_lowercase()));
    Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .width(430.0)
        .show(|ui| inputs::scrolling(ui, |ui| more(ui, duel, side)));
}

/// Lists would close the menu that holds them, so each choice is a row of buttons.
fn more(ui: &mut Ui, duel: &mut Duel, side: Side) {
    let (formations, is_of_blocks) = (duel.formations(side), duel.rule_set == RuleSet::Blocks);
    if side == Side::Attacker {
        buttons(
            ui,
            "Stands in",
            &mut duel.attackers_ground,
            GroundKind::VARIANTS.iter().map(|&it| (it, format!("{it:?}"))),
        );
    }
    let troops = &mut duel.troops[side];
    let states = [State::Fresh, State::Worn, State::Spent].into_iter().filter(|&it| it != State::Worn || !is_of_blocks);
    buttons(ui, "State", &mut troops.state, states.map(|it| (it, it.name().to_owned())));
    let named = formations
        .iter()
        .enumerate()
        .map(|(nth, &it)| ((nth > 0).then_some(it), capitalised(&spaced(&format!("{it:?}")))));
    buttons(ui, "Formation", &mut troops.formation, named);
    ui.horizontal_wrapped(|ui| {
        for (applies, label, is_so) in [
            (true, "Supported", &mut troops.supported),
            (true, "Has moved", &mut troops.moved),
            (true, "Has fired", &mut troops.fired),
            (true, "Not its first time", &mut troops.seasoned),
            (is_of_blocks, "Through a ditch", &mut troops.pressed_on),
            (!is_of_blocks && troops.arm.can_attack(), "Disordered", &mut troops.disordered),
            (!is_of_blocks && troops.arm == Arm::Cavalry, "Dismounted", &mut troops.dismounted),
        ] {
            applies.then(|| ui.checkbox(is_so, label));
        }
    });
    ui.horizontal(|ui| {
        (!is_of_blocks && troops.arm.can_attack()).then(|| {
            ui.add(
                DragValue::new(&mut troops.stands).range(1..=16).speed(finger::drag_speed(ui, 0.05)).suffix(" stands"),
            )
        });
        let mut rating = troops.rating.unwrap_or(0);
        ui.add(
            DragValue::new(&mut rating)
                .range(0..=6)
                .speed(finger::drag_speed(ui, 0.05))
                .prefix("its command is rated "),
        );
        troops.rating = (rating > 0).then_some(rating);
        ui.add(DragValue::new(&mut duel.turn).range(0..=999).speed(finger::drag_speed(ui, 0.05)).prefix("turn "));
    });
    ui.horizontal(|ui| {
        inputs::word_list(ui, "Tags", &mut troops.tags);
        ui.add(finger::text_field(ui, &mut troops.army).hint_text("Its army's name").desired_width(150.0));
    });
    neighbours(ui, &mut troops.neighbours);
}

fn neighbours(ui: &mut Ui, all: &mut Vec<Neighbour>) {
    let mut nth = 0;
    all.retain_mut(|it| {
        nth += 1;
        ui.separator();
        ui.push_id(nth, |ui| {
            let heading = ui.horizontal(|ui| {
                ui.label(format!("{:?}", it.who));
                ui.add(
                    DragValue::new(&mut it.gap.0)
                        .range(0.0..=40.0)
                        .speed(finger::drag_speed(ui, 0.05))
                        .suffix("\" off"),
                );
                if it.who == Who::Leader {
                    ui.add(
                        DragValue::new(&mut it.rating)
                            .range(0..=6)
                            .speed(finger::drag_speed(ui, 0.05))
                            .prefix("rated "),
                    )
                } else {
                    ui.checkbox(&mut it.spent, "Spent")
                };
                inputs::word_list(ui, "Tags", &mut it.tags);
                !ui.add(finger::button(ui, "×")).clicked()
            });
            if it.who != Who::Leader {
                buttons(ui, "", &mut it.arm, ARMS.map(|arm| (arm, arm.name().to_owned())));
                buttons(ui, "", &mut it.quality, Quality::ALL.map(|quality| (quality, quality.name().to_owned())));
            }
            heading.inner
        })
        .inner
    });
    ui.horizontal(|ui| {
        ui.label(plain("Put beside it").color(DIM));
        for &who in Who::VARIANTS.iter().filter(|&&who| ui.button(format!("{who:?}")).clicked()).collect::<Vec<_>>() {
            all.push(Neighbour::new(who, if who == Who::Leader { Inches::ZERO } else { Inches(1.0) }));
        }
    });
}

fn ground(ui: &mut Ui, duel: &mut Duel) {
    let (fortifications, ground) = (duel.fortifications(), &mut duel.ground);
    let number = if let DuelGround::Find(_, number) = *ground { number } else { 1 };
    let finds = MarkerGround::ALL.map(|column| DuelGround::Find(column, number));
    ui.label(plain("Holding").color(DIM));
    list(ui, "ground", ground, fortifications.chain(DuelGround::OTHERS).chain(finds), DuelGround::name);
    if let DuelGround::Find(_, number) = ground {
        ui.add(DragValue::new(number).range(1..=HIGHEST_NUMBER).speed(finger::drag_speed(ui, 0.05)).prefix("number "));
    }
}

fn buttons<T: PartialEq>(ui: &mut Ui, label: &str, chosen: &mut T, all: impl IntoIterator<Item = (T, String)>) {
    ui.horizontal_wrapped(|ui| {
        ui.label(plain(label).color(DIM));
        all.into_iter().for_each(|(it, name)| _ = ui.selectable_value(chosen, it, name));
    });
}

fn list<T: Copy + PartialEq>(
    ui: &mut Ui,
    id: &str,
    chosen: &mut T,
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> String,
) {
    let list = ComboBox::from_id_salt(id).width(105.0).height(480.0).selected_text(name(*chosen));
    list.show_ui(ui, |ui| all.into_iter().for_each(|it| _ = ui.selectable_value(chosen, it, name(it))));
}
