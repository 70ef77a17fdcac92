//! Twins look alike in pictures and films too.

use std::{fs, sync::Arc, time::Duration};

use super::{
    export::{ExportJob, Format, Pixels},
    timeline::{Film, Viewpoint, Voice},
};
use crate::{
    engine::{
        save::Folders,
        scenario::Army,
        script,
        testing::random_play::{every_battle, play_out},
        umpire::{
            Event, Seat, Umpire,
            tests::twins::{for_each_twin, play_twin},
        },
    },
    render::paint::picture,
};

fn film_of(game: &Umpire, seat: Seat) -> Film {
    Film::cut(&script::replay(game, None), Viewpoint::Fixed(seat), &Voice::default())
}

#[test]
fn twins_have_the_same_captions_shots_and_picture() {
    for_each_twin(|game, twin, army| {
        let [original, changed] = [game, twin].map(|game| {
            let film = film_of(game, Seat::Army(army));
            let shots: Vec<_> = film.shots.iter().map(|shot| (shot.start, shot.framing, &shot.card)).collect();
            format!("{:?}", (&film.subtitles, &film.chapters, shots))
        });
        assert_eq!(original, changed);
        let views = [game, twin].map(|game| game.view(Seat::Army(army)));
        if views[0].progress().turn == 3 && game.setup().seed == 0 {
            assert!(picture(views[0], [900, 720]) == picture(views[1], [900, 720]));
        }
    });
}

#[test]
fn twins_recorded_as_one_army_give_the_same_frames() {
    let mut game = play_out(every_battle(1).next().unwrap());
    let second_turn = game.journal().iter().position(|entry| entry.events.contains(&Event::TurnBegan { turn: 2 }));
    game.rewind(second_turn.unwrap() + 1);
    let (twin, folder) = (play_twin(&game, Army::First), tempfile::tempdir().unwrap());
    let recorded = |game: &Umpire, seat: Seat| {
        let (film, output) = (Arc::new(film_of(game, seat)), folder.path().join("twin.gif"));
        let (span, size) = (Duration::ZERO..film.length(), Pixels([400, 226]));
        let job = ExportJob {
            film,
            span,
            output,
            inputs: Vec::new(),
            format: Format::Gif,
            size,
            fps: 3,
            captions: true,
            has_effects: true,
        };
        let exported = crate::engine::machine::background::block_on(job.export(
            &Folders::within(folder.path()),
            &false.into(),
            |_| {},
        ))
        .unwrap();
        exported.files.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>()
    };
    assert!(recorded(&game, Seat::Army(Army::First)) == recorded(&twin, Seat::Army(Army::First)));
    assert!(recorded(&game, Seat::Army(Army::Second))[0] != recorded(&twin, Seat::Army(Army::Second))[0]);
}
