//! The rows in which a fight is chosen.

use bevy_egui::egui::{Align, ComboBox, DragValue, Layout, Ui, vec2};

use super::duel::{Duel, DuelGround};
use crate::{
    engine::rules::{HIGHEST_NUMBER, MarkerGround, Quality, RuleSet, Side},
    ui::theme::{DIM, plain},
};

pub fn caption(ui: &mut Ui, text: &str) {
    ui.allocate_ui_with_layout(vec2(78.0, 30.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_width(78.0);
        ui.label(plain(text).color(DIM))
    });
}

pub fn duel(ui: &mut Ui, duel: &mut Duel) {
    ui.horizontal_wrapped(|ui| {
        troops(ui, duel, Side::Attacker);
        ui.checkbox(&mut duel.in_the_flank, "In the flank");
        ui.add_space(20.0);
        for set in RuleSet::BOTH {
            ui.radio_value(&mut duel.rule_set, set, format!("{set:?}"));
        }
    });
    ui.horizontal_wrapped(|ui| {
        troops(ui, duel, Side::Defender);
        ground(ui, duel);
    });
    *duel = duel.made_possible();
}

fn troops(ui: &mut Ui, duel: &mut Duel, side: Side) {
    let (arms, troops) = (duel.arms(side), &mut duel.troops[side]);
    caption(ui, &format!("{side:?}"));
    list(ui, (side as u8, "quality"), &mut troops.quality, Quality::ALL, |it| it.name().to_owned());
    list(ui, (side as u8, "arm"), &mut troops.arm, arms.iter().copied(), |it| it.name().to_owned());
    match duel.rule_set {
        RuleSet::Blocks => ui.checkbox(&mut troops.spent, "Spent"),
        RuleSet::Brigades => ui.add_enabled(
            troops.arm.can_attack(),
            DragValue::new(&mut troops.stands).range(2..=9).speed(0.05).suffix(" stands"),
        ),
    };
}

fn ground(ui: &mut Ui, duel: &mut Duel) {
    let (fortifications, ground) = (duel.fortifications(), &mut duel.ground);
    let number = if let DuelGround::Find(_, number) = *ground { number } else { 1 };
    let finds = MarkerGround::ALL.map(|column| DuelGround::Find(column, number));
    ui.add_space(12.0);
    ui.label(plain("Holding").color(DIM));
    list(ui, (0, "ground"), ground, fortifications.chain(DuelGround::OTHERS).chain(finds), DuelGround::name);
    if let DuelGround::Find(_, number) = ground {
        ui.add(DragValue::new(number).range(1..=HIGHEST_NUMBER).speed(0.05).prefix("number "));
    }
}

fn list<T: Copy + PartialEq>(
    ui: &mut Ui,
    id: (u8, &str),
    chosen: &mut T,
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> String,
) {
    let list = ComboBox::from_id_salt(id).width(117.0).height(480.0).selected_text(name(*chosen));
    list.show_ui(ui, |ui| all.into_iter().for_each(|it| _ = ui.selectable_value(chosen, it, name(it))));
}
