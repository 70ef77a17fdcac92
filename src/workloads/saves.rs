//! Saving a finished game, opening it, and going back through it.

use super::{Measure, timed};
use crate::{
    engine::{
        prose::LoggedKnowledge,
        save::{Game, locate},
        script,
        umpire::{Seat, Seating, Umpire},
    },
    film::timeline::{Film, Viewpoint, Voice},
    render::table::Stage,
};

pub fn measure(name: &str, umpire: Umpire, measure: Measure) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let (path, game) = (folder.path().join("game.ron"), Game::new(umpire, Seating::OpenTable));
    let save = || game.store(&path).expect("it can be written");
    save();
    measure(&format!("autosave/{name}"), &mut || timed(save));
    measure(&format!("open/{name}"), &mut || {
        timed(|| {
            let game = locate(&path).and_then(|source| Game::read(&source)).expect("it can be read back");
            (at_its_end(&game.umpire), game)
        })
    });
    let film = || Film::cut(&script::replay(&game.umpire, None), Viewpoint::AsWritten, &Voice::default());
    measure(&format!("begin its replay/{name}"), &mut || timed(film));
    // Going back starts again from the deal, in the log and in the player, so the last moment is the slowest.
    measure(&format!("scrub/{name}"), &mut || timed(|| at_its_end(&game.umpire)));
}

fn at_its_end(game: &Umpire) -> Stage {
    let bare = || LoggedKnowledge::new(game.setup(), Seat::Open);
    let mut stage = Stage::new(bare());
    stage.cut(bare(), game.seen_by(Seat::Open, 0..game.journal().len()));
    stage
}
