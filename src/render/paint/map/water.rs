//! Rivers and fords.

use super::{
    Layer, Layers, paper,
    plot::{Plot, paces},
};
use crate::{
    engine::{
        geometry::{Base, Bounds, Point, Solid},
        rules::{Going, Inches},
        scenario::{Area, Course},
    },
    render::paint::{
        Drawing, Shape,
        palette::{INK, MEADOW, STONE, Tint, WATER},
    },
};

const SHALLOWS: Tint = Tint::hex(0xEDE3BE);

pub fn river(plot: &Plot, area: &Area) -> Layers {
    let (banks, grain) = (Shape::region(&plot.whole), plot.grain);
    let (mut meadow, mut water) = (Drawing::default(), Drawing::clipped_to(&plot.region));
    meadow.fill(&Shape::region(&plot.region.grown(Inches(0.3 * grain))), MEADOW.at(0.3));
    water.fill(&banks, WATER).stroke(&banks, Tint::hex(0x7FAAAE).at(0.5), 0.14 * grain);
    for inside in [0.045, 0.105, 0.185] {
        let ripple = Shape::region(&plot.whole.grown(Inches(-inside * grain)));
        water.stroke(&ripple, Tint::hex(0x46727C).at(0.9 - inside as f32 * 2.5), 0.01 * grain);
    }
    let is_ford = |course: &&Course| plot.find.map_or(course.fordable, |find| find.going == Going::Ford);
    // The whole stretch can be waded, so the whole stretch shows it.
    if let Some(course) = area.course.as_ref().filter(is_ford) {
        let (mut stones, mut chance) = (Shape::default(), plot.chance());
        // In scattered clusters: stones at even steps would look like rivets.
        for (at, heading) in paces(&course.line, 1.7 * grain * grain / course.width.0.max(grain)) {
            let middle = at + heading * chance.between(-0.4, 0.4) * grain;
            for across in [-0.26, 0.0, 0.26] {
                let at =
                    middle + heading.perp() * across * course.width.0 + heading * chance.between(-0.1, 0.1) * grain;
                let radius = chance.between(0.025, 0.045) * grain;
                plot.contains(at).then(|| stones.add_circle(at, radius));
            }
        }
        water.fill(&banks, SHALLOWS.at(0.25)).fill(&stones, STONE).stroke(&stones, INK, 0.011 * grain);
    }
    let breadth = area.course.as_ref().map_or(grain, |course| course.width.0);
    water.stroke(&banks, Tint::hex(0x35535A), (0.044 * grain).min(0.075 * breadth));
    vec![(Layer::Fields, meadow), (Layer::Rivers, water), (Layer::Rivers, springs(plot, area))]
}

/// A stream that starts on the table tapers away to its source.
fn springs(plot: &Plot, area: &Area) -> Drawing {
    let (mut drawing, table) = (Drawing::default(), paper::table(plot.setting).grown(-0.3));
    let Some(Course { line, width, .. }) = &area.course else { return drawing };
    for line in [line.clone(), line.clone().reversed()] {
        let (end, back) = (line.point_at(Inches::ZERO), line.point_at(*width * 0.5));
        let mut others = plot.setting.areas.iter().filter(|it| it.course.is_some() && it.key != area.key);
        if !table.meets(Bounds::of([end]))
            || !plot.contains(back)
            || others.any(|it| it.region.collider().distance_to(end) < *width)
        {
            continue;
        }
        let away = (end - back).normalize_or(Point::X);
        let bank = |side: f64| {
            (0..=16).map(move |step| {
                let share = f64::from(step) / 16.0;
                let across = side * width.0 / 2.0 * (1.0 - share * share);
                end + away * (share * 0.9 - 0.04) * plot.grain + away.perp() * across
            })
        };
        let shore = || bank(1.0).chain(bank(-1.0).rev());
        drawing.fill(&Shape::polygon(shore()), WATER).stroke(
            &Shape::line(shore()),
            Tint::hex(0x35535A),
            0.022 * plot.grain,
        );
    }
    drawing
}

/// A bar from bank to bank, with stepping stones.
pub fn ford(drawing: &mut Drawing, deck: Base, grain: f64) {
    let [a, b, c, d] = deck.corners();
    drawing.fill(&Shape::polygon([a, b, c, d]), SHALLOWS.at(0.5));
    for side in [[a, d], [b, c]] {
        drawing.dashed(&Shape::line(side), INK, 0.016 * grain, &[0.06 * grain, 0.045 * grain]);
    }
    let count = |length: Inches, spacing: f64| (length.0 / (spacing * grain)).round().max(1.0) as i32;
    let (files, steps, mut stones) = (count(deck.size.frontage, 0.34), count(deck.size.depth, 0.12), Shape::default());
    for (file, step) in (0..files).flat_map(|file| (0..steps).map(move |step| (file, step))) {
        let share =
            Point::new((f64::from(file) + 0.5) / f64::from(files), (f64::from(step) + 0.5) / f64::from(steps)) - 0.5;
        let zigzag = Point::X * if step % 2 == 0 { 0.05 } else { -0.05 } * grain;
        stones
            .add_circle(deck.point(share * Point::new(deck.size.frontage.0, deck.size.depth.0) + zigzag), 0.04 * grain);
    }
    drawing.fill(&stones, STONE).stroke(&stones, INK, 0.011 * grain);
}
