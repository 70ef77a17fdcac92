//! The terrain table with a cell lit, the roll for works, and a trail's clock face.

use bevy_egui::egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::has_settled;
use crate::{
    engine::{
        prose,
        prose::RolledDie,
        rules::{Die, HIGHEST_NUMBER, MarkerGround, Roll, WorksKind},
        scenario::MarkerId,
        umpire::View,
    },
    render::paint::Font,
    ui::{
        canvas::{Canvas, Typeface},
        dice::tumbling,
        terrain_table,
        terrain_table::TerrainTable,
        theme::{AMBER, INK, PAPER, SOFT_INK, TEAL},
    },
};

const WIDTH: f32 = 630.0;

pub fn table(card: &Canvas, view: View, marker: MarkerId, lit: Option<u8>) {
    let ground = view.setting().marker(marker).ground;
    if card.is_tall() {
        whole_table(&card.fitted(vec2(WIDTH, 670.0)), view, ground, lit)
    } else {
        one_column(&card.fitted(vec2(720.0, 200.0)), view, ground, lit)
    }
}

fn whole_table(card: &Canvas, view: View, ground: MarkerGround, lit: Option<u8>) {
    card.text(
        pos2(WIDTH / 2.0, 24.0),
        Align2::CENTER_CENTER,
        "The terrain table",
        Typeface(Font::Title, 38.0, INK),
        WIDTH,
    );
    let cells = TerrainTable {
        rules: view.rules(),
        focus: Some(ground),
        lit: lit.map(|number| (ground, number)),
        ink: SOFT_INK,
    };
    cells.paint(&card.part(card.whole().with_min_y(54.0)));
}

fn one_column(card: &Canvas, view: View, ground: MarkerGround, lit: Option<u8>) {
    let (middle, pitch) = (card.size.x / 2.0, card.size.x / f32::from(HIGHEST_NUMBER));
    let heading = format!("The terrain table: {}", ground.name());
    card.text(pos2(middle, 20.0), Align2::CENTER_CENTER, &heading, Typeface(Font::Title, 30.0, INK), card.size.x);
    for number in 1..=HIGHEST_NUMBER {
        let (find, is_lit) = (view.rules().variable_terrain.find(ground, number), lit == Some(number));
        let cell = Rect::from_min_size(pos2(pitch * f32::from(number - 1), 44.0), vec2(pitch, 54.0)).shrink(2.0);
        terrain_table::cell(card, cell, find, &number.to_string(), is_lit);
        if is_lit {
            let (words, effects) = (
                prose::capitalised(&prose::find(find, ground)),
                prose::effects(find, view.rules(), view.setting().rule_set),
            );
            card.text(pos2(middle, 120.0), Align2::CENTER_CENTER, &words, Typeface(Font::Bold, 26.0, INK), card.size.x);
            card.paragraph(card.whole().with_min_y(138.0), &effects.join(" "), Typeface(Font::Italic, 21.0, SOFT_INK));
        }
    }
}

pub fn works(card: &Canvas, view: View, kind: WorksKind, dice: &[u8], stands: u16, rolling: f32) {
    let (card, figures) = (card.fitted(vec2(WIDTH, 200.0)), &view.rules().variable_terrain);
    let heading = format!("How long are the {}?", kind.name());
    card.text(pos2(WIDTH / 2.0, 22.0), Align2::CENTER_CENTER, &heading, Typeface(Font::Title, 36.0, INK), WIDTH);
    let right = roll(&card, pos2(150.0, 100.0), dice, figures.works_length, rolling);
    if has_settled(rolling) {
        card.text(
            pos2(right + 12.0, 100.0),
            Align2::LEFT_CENTER,
            &format!("= {stands} stands"),
            Typeface(Font::Bold, 34.0, TEAL),
            260.0,
        );
    }
    let stand = view.rules().works_stand(view.setting().rule_set);
    card.text(
        pos2(WIDTH / 2.0, 172.0),
        Align2::CENTER_CENTER,
        &format!("A stand of works is {stand} long."),
        Typeface(Font::Italic, 22.0, SOFT_INK),
        WIDTH,
    );
}

pub fn clock(card: &Canvas, view: View, hours: [u8; 2], dice: &[u8], rolling: f32) {
    let (figures, has_settled) = (&view.rules().variable_terrain.trail, has_settled(rolling));
    let (size, centre, radius, sums) = match card.is_tall() {
        true => (vec2(WIDTH, 640.0), pos2(WIDTH / 2.0, 200.0), 185.0, pos2(100.0, 450.0)),
        false => (vec2(720.0, 210.0), pos2(108.0, 105.0), 103.0, pos2(250.0, 42.0)),
    };
    let (card, letters) = (card.fitted(size), 12.0 + radius * 0.09);
    card.circle(centre, radius, PAPER, (2.5, INK));
    for hour in 1..=12_u8 {
        let way = Vec2::angled((f32::from(hour) * 30.0 - 90.0).to_radians());
        if has_settled && hours.iter().any(|exit| exit % 12 == hour % 12) {
            card.line([centre, centre + way * (radius - letters * 1.5)], (5.0, TEAL));
            card.circle(centre + way * (radius - letters * 0.9), letters * 0.75, AMBER, (1.5, INK));
        }
        card.text(
            centre + way * (radius - letters * 0.9),
            Align2::CENTER_CENTER,
            &hour.to_string(),
            Typeface(Font::Bold, letters, INK),
            60.0,
        );
    }
    card.circle(centre, 6.0, INK, (0.0, INK));
    let (thrown, rerolls) = figures.throws(dice);
    for (nth, ((faces, how), hour)) in thrown.into_iter().zip([figures.first, figures.second]).zip(hours).enumerate() {
        let at = sums + vec2(0.0, 76.0 * nth as f32);
        let right = roll(&card, at, faces, how, rolling);
        if has_settled {
            card.text(
                pos2(right + 12.0, at.y),
                Align2::LEFT_CENTER,
                &format!("= {hour} o'clock"),
                Typeface(Font::Bold, 30.0, TEAL),
                230.0,
            );
        }
    }
    if rerolls > 0 && has_settled {
        let why = format!("Under {} hours apart at first, so rolled again.", figures.least_hours);
        card.text(
            sums + vec2(0.0, 140.0),
            Align2::LEFT_CENTER,
            &why,
            Typeface(Font::Italic, 21.0, SOFT_INK),
            size.x - sums.x,
        );
    }
}

/// Dice and what is added to them, from `left`. Returns where they end.
fn roll(card: &Canvas, left: Pos2, faces: &[u8], how: Roll, rolling: f32) -> f32 {
    for (nth, &face) in faces.iter().enumerate() {
        let rolled = tumbling(RolledDie { face, missed: false, die: Die::D6 }, nth, rolling);
        card.die(left + vec2(33.0 + 72.0 * nth as f32, 0.0), 66.0, rolled, INK);
    }
    let plus = if how.plus > 0 { format!("+ {}", how.plus) } else { String::new() };
    card.text(
        left + vec2(72.0 * faces.len() as f32 + 4.0, 0.0),
        Align2::LEFT_CENTER,
        &plus,
        Typeface(Font::Bold, 32.0, INK),
        100.0,
    )
    .right()
}
