//! Labels, over the moments of seeded games.

use std::sync::Arc;

use super::{Ghosts, Motion, PlacedSprite, Scene, SpriteId, layout::rectangle};
use crate::{
    engine::{
        bot::{NavGrid, Skill, play_out},
        geometry::{Base, Bounds, Point, Pose},
        prose,
        rules::Bearing,
        testing::{
            bench::{BLUE, Play, foot, table},
            random_play::every_battle,
        },
        umpire::{Event, Seat, Umpire, View},
    },
    render::{
        paint::{Look, Map, PlaceNames},
        table::EventAnimation,
    },
};

/// The room for the table in a window of 1366 x 768.
const FRAME: Point = Point::new(1030.0, 712.0);

fn scene(view: View<'_>, zoom: f64, motions: Vec<Motion>) -> Scene<'_> {
    Scene::new(view, motions, (FRAME / Map::sheet_of(view.setting()).size()).min_element() * zoom, 1.0)
}

/// What a label really covers, by its drawing, less the fringe of its edge.
fn covered(sprite: &PlacedSprite) -> Option<Base> {
    let bounds = match (&sprite.look, sprite.of) {
        (Look::PieceLabel(_) | Look::PlaceLabel(_), _) => sprite.look.drawing().bounds().grown(-0.25),
        (Look::Cartouche(_), _) => sprite.look.drawing().bounds().grown(-0.3),
        (Look::Flag { .. }, _) => Bounds::of([Point::new(-0.28, 0.35), Point::new(0.4, 0.6)]),
        (_, SpriteId::Fight(_)) => Bounds::of([Point::ZERO]).grown(0.12),
        _ => return None,
    };
    let at = sprite.at + Point::from_angle(sprite.angle).rotate(bounds.centre() * sprite.scale);
    Some(rectangle(at, Bearing::from(-sprite.angle.to_degrees()), bounds.size() * sprite.scale))
}

#[test]
fn no_label_covers_another_or_a_piece_or_a_ghost_and_every_known_unit_is_named() {
    for setup in every_battle(2) {
        let (names, title) = (PlaceNames::of(&setup.battle.setting), &setup.battle.setting.title);
        let game = play_out(setup.clone(), [Skill::Quick; 2], &Arc::new(NavGrid::of(&setup.battle.setting))).unwrap();
        for (entries, zoom) in
            (1..game.journal().len()).step_by(game.journal().len() / 16).zip([1.0, 1.0, 2.0].into_iter().cycle())
        {
            let known = game.knowledge(Seat::Open, entries);
            let (view, mover) = (known.view(), known.view().units().next().unwrap());
            let ghost = mover.base.placed(Pose { at: mover.pose().at + Point::new(0.7, -1.0), ..mover.pose() });
            let scene = scene(view, zoom, Vec::new());
            let sprites = scene.figures(&Ghosts { pieces: vec![(mover.id, ghost.pose)], ..Ghosts::default() }, &names);
            let mut taken: Vec<_> = view.pieces().map(|piece| scene.footprint(piece)).collect();
            for (sprite, place) in sprites.iter().filter_map(|sprite| Some((sprite, covered(sprite)?))) {
                assert!(taken.iter().all(|other| !place.overlaps(other)), "{title}, entry {entries}: {sprite:?}");
                assert!(
                    matches!(sprite.of, SpriteId::Objective(_) | SpriteId::Fight(_) | SpriteId::Cartouche)
                        || !place.overlaps(&ghost)
                );
                taken.push(place);
            }
            for unit in view.units() {
                let mut names =
                    sprites.iter().filter(|it| it.of == SpriteId::Piece(unit.id)).filter_map(|it| match &it.look {
                        Look::PieceLabel(label) => Some((label.name.clone()?, prose::short_name(view, unit.id))),
                        Look::Nameplate(plate) => Some((
                            prose::abbreviated(&plate.name),
                            prose::abbreviated(&prose::short_name(view, unit.id)),
                        )),
                        Look::Face(face) => Some((face.name.clone()?, unit.identity?.name.clone())),
                        _ => None,
                    });
                let (shown, expected) = names.next().unzip();
                assert_eq!((shown.is_some(), shown), (unit.identity.is_some(), expected), "{title}, entry {entries}");
            }
        }
    }
}

#[test]
fn every_battle_begins_with_its_cartouche_in_view() {
    for setup in every_battle(1) {
        let (names, game) = (PlaceNames::of(&setup.battle.setting), Umpire::deal(setup.clone()));
        let known = game.knowledge(Seat::Open, game.journal().len());
        let sprites = scene(known.view(), 1.0, Vec::new()).figures(&Ghosts::default(), &names);
        assert!(sprites.iter().any(|it| it.of == SpriteId::Cartouche), "{}", setup.battle.setting.title);
    }
}

#[test]
fn a_leader_who_stands_on_a_unit_is_drawn_beside_it_in_a_match_and_where_he_is_in_a_demonstration() {
    let field = table().army(BLUE, r#"commands: [(id: "hq", rating: 3, at: (12, 6))]"#);
    let field = field.blue(foot("a", (12.0, 6.0), 0).and(r#"command: "hq""#)).red(foot("d", (12.0, 16.0), 180));
    let hides_the_unit = |play: Play| {
        let leader = play.truth().pieces().find(|piece| piece.leads.is_some() && piece.army == BLUE).unwrap();
        let drawn = scene(play.truth(), 1.0, Vec::new()).footprint(leader);
        assert!(drawn.pose.at.distance(leader.pose().at) < 1.0);
        drawn.overlaps(&play.piece("a").base)
    };
    assert_eq!([field.game(), field.demonstration()].map(hides_the_unit), [false, true]);
}

#[test]
fn every_volley_and_combat_has_smoke_while_it_lasts() {
    for setup in every_battle(1).take(3) {
        let game = play_out(setup.clone(), [Skill::Quick; 2], &Arc::new(NavGrid::of(&setup.battle.setting))).unwrap();
        let (mut known, mut fights) = (game.knowledge(Seat::Open, 0), 0);
        for event in game.seen_by(Seat::Open, 0..game.journal().len()) {
            if matches!(event, Event::VolleyFired { .. } | Event::RoundRolled { .. } | Event::MeleeRolled { .. }) {
                let motions =
                    EventAnimation { elapsed: 0.5, ..EventAnimation::of(event.clone(), known.view()) }.motions();
                let sprites = scene(known.view(), 1.0, motions).figures(&Ghosts::default(), &PlaceNames::default());
                assert!(sprites.iter().any(|it| it.of == SpriteId::Effects));
                fights += 1;
            }
            known.witness(&event);
        }
        assert!(fights > 0);
    }
}
