//! Cutting a film: its captions, its camera and its times.

use std::{fs, sync::Arc, time::Duration};

use crate::{
    engine::{
        geometry::Bounds,
        ron::{Megabytes, Source},
        rules::{State, Switch},
        save::{Game, LoadedScenario},
        scenario::{Overrides, Step},
        script,
        script::PlayHistory,
        testing::{
            bench::*,
            random_play::{every_battle, play_out, snapshot},
        },
        umpire::{Decision, Event, Seat, Seating, Umpire},
    },
    film::{
        sound::{Clip, ClipWriter, RATE},
        speech::Narration,
        timeline::{Exhibit, Film, Recording, Viewpoint, Voice},
    },
    render::paint::Motion,
    screens::player::Replay,
};

const STORM: &str = r#"Attack(unit: "a", target: "d"), Dice([6, 5, 1, 1, 1, 1]), Fight(unit: "a", rounds: 1),"#;

fn farm() -> TestTable {
    let field = table().with(Switch::Fortifications).area("Fort", [10.0, 8.0, 14.0, 11.0]).marker("m", (4.0, 9.0), 3);
    let field = field.blue(foot("a", (12.0, 6.0), 0).and(r#"name: "4th Line""#)).blue(foot("s", (4.0, 5.0), 0));
    field.red(foot("d", (12.0, 8.4), 180).and(r#"name: "Guards""#))
}

fn film(steps: &str, voice: &Voice) -> Film {
    Film::cut(&farm().scripted(steps, None).unwrap().history, Viewpoint::AsWritten, voice)
}

fn captions(steps: &str) -> Vec<String> {
    film(steps, &Voice::default()).subtitles.into_iter().map(|page| page.text).collect()
}

fn sound(seconds: usize) -> Arc<Clip> {
    let mut writer = ClipWriter::new(RATE).unwrap();
    writer.write(&vec![[0.1; 2]; seconds * RATE as usize]).unwrap();
    Arc::new(writer.finish().unwrap())
}

#[test]
fn where_the_script_says_nothing_the_umpire_tells_it() {
    let told = [
        "The 4th Line attacks the Guards.",
        "The 4th Line scores two hits, and the Guards none.",
        "The fort absorbs the first hit. The second leaves the Guards spent.",
    ];
    assert_eq!(captions(STORM), told);
    assert_eq!(captions(&format!(r#"Say("Mine."), {STORM}"#)), ["Mine.", told[1], told[2]]);
    assert_eq!(captions(&format!(r#"Say("Mine."), Say(""), {STORM}"#))[1..], told);
}

#[test]
fn a_find_lights_its_cell_only_for_a_seat_that_knows_it() {
    let history = farm().scripted(r#"Move(unit: "s", to: (4, 9))"#, None).unwrap().history;
    for (army, lit) in [(BLUE, Some(3)), (RED, None)] {
        let film = Film::cut(&history, Viewpoint::Fixed(Seat::Army(army)), &Voice::default());
        let moment = film.at(film.shots.last().unwrap().start - Duration::from_millis(1));
        let exhibit = &moment.table_moment(&moment.shot.panes[0]).annotations.exhibit;
        assert!(matches!(*exhibit, Some(Exhibit::Terrain { number, .. }) if number == lit), "{exhibit:?}");
        assert_eq!(moment.caption.unwrap().contains("rough"), lit.is_some());
    }
}

#[test]
fn a_battle_lasts_a_few_minutes_with_every_caption_readable_and_every_move_on_camera() {
    for setup in every_battle(2) {
        let film = silent_film(&script::replay(&play_out(setup), None));
        assert!(film.length() < Duration::from_secs(8 * 60), "{:?}", film.length());
        assert!(!film.chapters.is_empty() && !film.subtitles.is_empty());
        assert!(film.chapters.iter().zip(1..).all(|(chapter, turn)| chapter.title == format!("Turn {turn}")));
        for page in &film.subtitles {
            assert!(
                page.text.chars().count() as f64 / (page.span.end - page.span.start).as_secs_f64() <= 20.0,
                "{page:?}"
            );
        }
        let mut most_at_once = 0;
        for shot in &film.shots {
            let moment = film.at(shot.start + shot.glide + shot.action / 2);
            let moving = moment.table_moment(&moment.shot.panes[0]).motions.into_iter();
            let places: Vec<_> =
                moving.filter_map(|it| if let Motion::Moving(_, pose) = it { Some(pose.at) } else { None }).collect();
            assert!(places.iter().all(|&at| shot.framing.meets(Bounds::of([at]))));
            most_at_once = most_at_once.max(places.len());
        }
        assert!(most_at_once > 1, "a command's moves play together");
    }
}

#[test]
fn the_odds_as_an_attack_arrives_are_those_that_its_dice_fall_by() {
    let lesson = built_in_lesson("impassable-charge");
    let film = silent_film(&lesson.perform(0, None).unwrap().history);
    let cues = film.shots.iter().flat_map(|shot| &shot.panes[0].cues);
    let of_the_charge =
        cues.filter(|cue| matches!(cue.animation.event, Event::Contacted(_) | Event::MeleeRolled { .. }));
    let odds: Vec<_> = of_the_charge.map(|cue| &cue.annotations.odds.get().unwrap().shares).collect();
    assert!(odds.len() == 2 && odds[0] == odds[1], "it came across a ford: {odds:?}");
}

#[test]
fn a_caption_lasts_as_long_as_its_clip() {
    let voice = Voice { clips: [("a.wav".to_owned(), sound(9))].into(), ..Voice::default() };
    let film = film(
        r#"Say("First."), Speak(text: "Hm.", clip: "a.wav"), Attack(unit: "a", target: "d"), Say("Last.")"#,
        &voice,
    );
    let spoken = &film.subtitles[1].span;
    assert_eq!(spoken.end - spoken.start, Duration::from_secs(9));
    assert!(matches!(&film.soundtrack(false).voices[..], [(span, _)] if span == spoken));
}

#[test]
fn a_shot_waits_for_the_narrator_who_leaves_an_authors_own_clip_alone() {
    let narration = Narration { lines: [("First.".to_owned(), Some(sound(12)))].into(), ..Narration::default() };
    let voice = Voice { clips: [("a.wav".to_owned(), sound(2))].into(), narration: Some(narration), recording: None };
    let film = film(r#"Say("First."), Speak(text: "Mine.", clip: "a.wav")"#, &voice);
    let voices = film.soundtrack(false).voices;
    let heard: Vec<_> = voices.iter().map(|(span, _)| (span.start, (span.end - span.start).as_secs())).collect();
    assert_eq!(heard, [(film.subtitles[0].span.start, 12), (film.subtitles[1].span.start, 2)]);
    assert!(voices[0].0.end <= film.subtitles[0].span.end && !film.lines.contains(&"Mine.".to_owned()));
}

#[test]
fn steps_start_at_the_authors_times_early_or_late_and_the_film_outlasts_the_recording() {
    let steps = format!(r#"At(1), Say("One."), {STORM} At(2.5), Say("Two."), At(30), Say("Three.")"#);
    let recording = Some(Recording { path: "voice.wav".into(), clip: sound(50) });
    let film = film(&steps, &Voice { recording, ..Voice::default() });
    let start = |text| film.subtitles.iter().find(|page| page.text == text).unwrap().span.start.as_secs_f64();
    assert!(
        [("One.", 1.0), ("Two.", 2.5), ("Three.", 30.0)].iter().all(|&(text, at)| (start(text) - at).abs() < 0.001)
    );
    assert_eq!(film.length(), Duration::from_secs(50));
}

#[test]
fn keeping_times_changes_nothing_else_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    // Quotation marks have to be escaped, but Windows allows none in a file's name.
    let name = if cfg!(windows) { "my voice.wav" } else { "my \"voice\".wav" };
    let (path, recording) = (folder.path().join("mine.ron"), folder.path().join(name));
    let text = r#"( // At(9), is no step
    format: 1, title: "T", rules: Blocks, table: (9, 9), armies: [(name: "A", units: [(id: "a", arm: Infantry, at: (4, 4), facing: 0)]), (name: "B", units: [(id: "b", arm: Infantry, at: (4, 8), facing: 0)])],
    script: [
        Say("One, (two)"), /* keep */ Pause(1)
    ],
)"#;
    [(&path, text), (&recording, "")].iter().for_each(|(path, text)| fs::write(path, text).unwrap());
    let open = || LoadedScenario::read(Source::read(&path, Megabytes(1)).unwrap(), &Overrides::default()).unwrap();
    open().keep_times(&[(0, Duration::from_secs(5)), (1, Duration::from_secs(6))], &recording).unwrap();
    let (stale, again) = (open(), [(1, Duration::from_millis(1500)), (3, Duration::from_secs(4))]);
    assert_eq!(stale.battle.scenario.script[2], Step::At(6.0));
    stale.keep_times(&again, &recording).unwrap();
    let timed = text.replace("Say(", "At(1.50), Say(").replace("Pause(", "At(4.00), Pause(");
    assert_eq!(fs::read_to_string(&path).unwrap(), timed.replace("script:", &format!("audio: {name:?},\n    script:")));
    // The file has changed since `stale` was opened, so it is left alone.
    assert_eq!(stale.keep_times(&again, &recording).unwrap(), folder.path().join("mine 2.ron"));
}

#[test]
fn taking_over_as_the_dice_fall_takes_them_back() {
    let lesson = built_in_lesson("forts");
    let lesson = Replay::lesson(lesson, 0).unwrap();
    let roll = lesson.film.shots.iter().position(|shot| shot.told.contains("scores three hits")).unwrap();
    let state = |shot: usize| {
        let taken = lesson.take_over(lesson.film.shots[shot].end() - Duration::from_millis(1)).unwrap();
        Play(taken.umpire).state("ninth")
    };
    assert_eq!([state(roll), state(roll + 1)], [State::Fresh, State::Spent]);
}

#[test]
fn any_moment_of_a_finished_battle_can_be_taken_over_and_a_match_that_is_going_on_never() {
    for setup in every_battle(1) {
        let mut umpire = play_out(setup.clone());
        let game =
            |umpire: &Umpire| Game::new(Umpire::resume(setup.clone(), umpire.journal().to_vec()), Seating::TakingTurns);
        let replay = Replay::of_game(game(&umpire), Seat::Shared);
        for shot in replay.film.shots.iter().step_by(5) {
            let taken = replay.take_over(shot.start).unwrap();
            let (view, kept) = (taken.umpire.view(Seat::Umpire), taken.umpire.journal().len() - 1);
            assert!(!view.is_match() && matches!(view.decision(), Decision::Free | Decision::Combat(_)));
            assert!(view.pieces().all(|piece| piece.effort.began.is_none()));
            assert_eq!(
                (&taken.umpire.journal()[..kept], taken.umpire.journal()[kept].events.last()),
                (&umpire.journal()[..kept], Some(&Event::TakenOver))
            );
            let reopened = Game::read(&Source::new("save", &taken.to_text().unwrap())).unwrap();
            assert_eq!(snapshot(reopened.umpire.view(Seat::Umpire)), snapshot(view));
        }
        umpire.rewind(umpire.journal().len() / 2);
        let mut going = Replay::of_game(game(&umpire), Seat::Army(RED));
        going.watch_as(Viewpoint::Fixed(Seat::Umpire));
        going.compare(Some(Switch::VariableTerrain)).unwrap();
        assert!(going.take_over(Duration::ZERO).is_none());
        assert!(
            going.film.shots.iter().all(|shot| matches!(&shot.panes[..], [only] if only.strip.seat == Seat::Army(RED)))
        );
    }
}

/// With no voice, and from the point of view that its script takes.
pub fn silent_film(history: &PlayHistory) -> Film {
    Film::cut(history, Viewpoint::AsWritten, &Voice::default())
}
