//! Battle reports and commentaries.

use std::{sync::Arc, time::Duration};

use super::{Film, Viewpoint, Voice};
use crate::engine::{
    bot,
    bot::NavGrid,
    geometry::Point,
    ron::Source,
    save::{Folders, Game},
    scenario::Army,
    script,
    script::{Commentary, Interest, Remark},
    testing::random_play::every_battle,
    umpire::{Event, Seat, Seating, Umpire},
};

fn games() -> impl Iterator<Item = Umpire> {
    every_battle(1).map(|setup| {
        bot::play_out(setup.clone(), [bot::Skill::Quick; 2], &Arc::new(NavGrid::of(&setup.battle.setting))).unwrap()
    })
}

fn report(game: &Umpire, viewpoint: Viewpoint, commentary: &Commentary, seconds: Option<u64>) -> Film {
    Film::edited(
        &script::replay(game, None),
        viewpoint,
        &Voice::default(),
        commentary,
        seconds.map(Duration::from_secs),
    )
}

fn captions(film: &Film) -> Vec<&str> {
    film.subtitles.iter().map(|it| it.text.as_str()).collect()
}

#[test]
fn a_report_has_the_length_that_was_asked_and_tells_more_than_moves() {
    for (game, seconds) in games().flat_map(|game| {
        let game = Arc::new(game);
        [60, 150, 300].map(|it| (game.clone(), it))
    }) {
        let film = report(&game, Viewpoint::AsWritten, &Commentary::NONE, Some(seconds));
        let (title, said) = (&film.setting.title, captions(&film));
        assert!((film.length().as_secs_f64() - seconds as f64).abs() < 0.5, "{title}");
        assert!(film.shots.iter().all(|shot| shot.haste < 1.01), "{title} is hurried at {seconds} s");
        assert!(
            said.len() >= 4 && said.iter().all(|it| !it.ends_with(" moves.") && !it.ends_with(" move.")),
            "{title}: {said:?}"
        );
        let last = film.shots.last().unwrap();
        assert_eq!(last.panes[0].first, last.panes[0].strip.events.len());
        assert!(last.card.as_ref().unwrap().lines.iter().any(|it| it.contains("army holds")));
    }
}

#[test]
fn a_report_as_one_army_tells_only_the_finds_that_it_knew() {
    let mut secrets = 0;
    for game in games() {
        let [open, own] = [Viewpoint::AsWritten, Viewpoint::Fixed(Seat::Army(Army::First))]
            .map(|it| report(&game, it, &Commentary::NONE, Some(3600)));
        let finds = |film: &Film| {
            let is_a_find = |shot: &&super::Shot| {
                shot.told.contains("scout") && shot.told.contains("find") || shot.told.contains(" upon ")
            };
            let told: Vec<_> = film.shots.iter().filter(is_a_find).collect();
            assert!(told.iter().all(|shot| {
                shot.panes[0].cues.iter().any(|cue| matches!(cue.animation.event, Event::Disclosed { .. }))
            }));
            told.len()
        };
        secrets += finds(&open) - finds(&own);
    }
    assert!(secrets > 0);
}

#[test]
fn no_dice_stay_up_under_the_news_of_a_flag() {
    let mut flags = 0;
    for film in games().map(|game| report(&game, Viewpoint::AsWritten, &Commentary::NONE, None)) {
        for shot in film.shots.iter().filter(|shot| shot.told.contains("army takes")) {
            assert!(!shot.has_exhibit(), "{}", shot.told);
            flags += 1;
        }
    }
    assert!(flags > 3);
}

#[test]
fn a_commentary_is_in_every_cut_and_is_kept_with_a_game_that_it_does_not_change() {
    let (home, mut game) = (tempfile::tempdir().unwrap(), Game::new(games().nth(4).unwrap(), Seating::OpenTable));
    let (folders, journal) = (Folders::within(home.path()), game.umpire.journal().to_vec());
    let moments =
        |film: Film| film.shots.into_iter().filter_map(|shot| Some((shot.moment?, shot.told))).collect::<Vec<_>>();
    let (quiet, _) = moments(report(&game.umpire, Viewpoint::AsWritten, &Commentary::NONE, None)).remove(0);
    let (striking, told) =
        moments(report(&game.umpire, Viewpoint::AsWritten, &Commentary::NONE, Some(60))).pop().unwrap();
    let words = Remark {
        caption: "A bold start.".to_owned(),
        chapter: "The plan".to_owned(),
        rings: vec![Point::splat(5.0)],
        ..Remark::default()
    };
    for (moment, remark) in [(&quiet, words), (&striking, Remark { interest: Interest::Dropped, ..Remark::default() })]
    {
        let had = game.commentary.clone();
        game.commentary.set(moment, Remark { event: moment.start, ..remark });
        game.keep_commentary(&had, &folders).unwrap();
    }
    let [saved] = &folders.named_saves()[..] else { panic!("it is not in one file") };
    let read = Game::read(&Source::read(&saved.path, Game::LIMIT).unwrap()).unwrap();
    assert!(read.umpire.journal() == journal && read.commentary == game.commentary);
    for (viewpoint, seconds) in [(Viewpoint::AsWritten, None), (Viewpoint::Fixed(Seat::Army(Army::Second)), Some(60))] {
        let film = report(&read.umpire, viewpoint, &read.commentary, seconds);
        assert!(captions(&film).contains(&"A bold start.") && !captions(&film).contains(&told.as_str()));
        assert!(
            film.chapters.iter().any(|it| it.title == "The plan") && film.shots.iter().any(|it| it.chalk.len() == 1)
        );
    }

    // Another window has written its own remarks there meanwhile.
    let mut other = Game { commentary: Commentary::NONE, ..read };
    other.keep_commentary(&Commentary::NONE, &folders).unwrap();
    assert_eq!(folders.named_saves().len(), 2);
}
