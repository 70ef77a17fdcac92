//! What is shared opens whole, is only data, and keeps a match's secrets.

use std::{io::Write, path::Path};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};

use crate::engine::{
    prose::LoggedKnowledge,
    save::{Document, Folders, Game, LoadedScenario, Parcel, Unpacked, locate, parcel::ParcelError},
    scenario::{Army, Overrides, Scenario},
    testing::random_play::{RandomPlayer, every_battle, snapshot},
    umpire::{GameSetup, Seat, Seating, Umpire},
};

const PAGE: &str = r#"<body><script id="parcel" type="text/plain"></script></body>"#;

fn opened(packed: &str) -> Result<Unpacked, ParcelError> {
    Parcel::unpack(packed, &Folders::within(tempfile::tempdir().unwrap().path()))
}

fn packed(parcel: &Parcel) -> String {
    Parcel::packed_in(&parcel.in_page(PAGE).unwrap()).unwrap().to_owned()
}

fn first_battle() -> LoadedScenario {
    LoadedScenario::read(locate(Path::new("first-battle")).unwrap(), &Overrides::default()).unwrap()
}

#[test]
fn a_title_stays_text_and_a_page_can_be_shared_again() {
    let scenario = Scenario { title: "</script><b>../x".to_owned(), ..first_battle().battle.scenario.clone() };
    let first = Parcel::of_scenario(&first_battle()).unwrap().in_page(PAGE).unwrap();
    let page = Parcel::of_scenario(&LoadedScenario::of(&scenario).unwrap()).unwrap().in_page(&first).unwrap();
    assert_eq!(page.matches('<').count(), PAGE.matches('<').count());
    let Some(Document::Scenario(back)) = opened(Parcel::packed_in(&page).unwrap()).unwrap().document else { panic!() };
    assert_eq!(back.battle.scenario, scenario);
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let whole = packed(&Parcel::of_scenario(&first_battle()).unwrap());
    for length in (0..whole.len()).step_by(7).chain([whole.len() - 1]) {
        assert!(matches!(opened(&whole[..length]), Err(ParcelError::CutShort)), "{length} of {}", whole.len());
    }
}

#[test]
fn a_file_cannot_be_put_outside_the_parcels_own_folder() {
    for name in ["../settings.ron", "/tmp/x", "a/../../b", ""] {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        write!(packer, r#"{{"format": 1, "title": "x", "files": {{"{name}": "AA"}}}}"#).unwrap();
        let refusal = opened(&URL_SAFE_NO_PAD.encode(packer.finish().unwrap())).err().unwrap();
        assert!(refusal.to_string().contains("not the name of a plain file"), "{name}: {refusal}");
    }
}

#[test]
fn an_unfinished_match_shows_its_seat_the_same_and_holds_no_more() {
    for setup in every_battle(1) {
        let (mut umpire, mut player) = (Umpire::deal(GameSetup { seed: 987_654_321, ..setup }), RandomPlayer::new(1));
        for _ in 0..30 {
            _ = player.next(&umpire).map(|order| umpire.order(order));
        }
        let (game, seat) = (Game::new(umpire, Seating::TakingTurns), Seat::Army(Army::First));
        let parcel = Parcel::of_game(&game.as_known_to(seat).unwrap()).unwrap();
        let Some(Document::Save(shared)) = opened(&packed(&parcel)).unwrap().document else { panic!() };
        let [before, after] = [&game, &shared].map(|it| {
            let known = LoggedKnowledge::after(it.umpire.setup(), seat, it.umpire.journal());
            (snapshot(known.view()), known.log.lines.iter().map(ToString::to_string).collect::<Vec<_>>())
        });
        assert_eq!((before, shared.known_to), (after, Some(seat)));
        let (known, all) = (game.umpire.view(seat), shared.umpire.view(Seat::Umpire));
        assert!(all.markers().zip(known.markers()).all(|(all, known)| all.number == known.number));
        let blanks = known
            .units()
            .filter(|unit| unit.is_blank())
            .filter_map(|unit| game.umpire.view(Seat::Umpire).piece(unit.id)?.identity);
        let secrets = blanks
            .map(|it| format!("\"{}\", arm", it.name))
            .chain(["987654321", "MarkerDealt", "DiceUsed", "one_of: ["].map(String::from));
        assert_eq!(secrets.into_iter().find(|secret| parcel.text().contains(secret)), None);
    }
}
