//! What each piece's label says, and all that labels must keep off.

use super::{
    Ghosts, Motion, PlacedSprite, Scene, SpriteId,
    layout::{LabelLayout, rectangle},
};
use crate::{
    engine::{
        geometry::{Base, Point},
        prose,
        rules::{Bearing, Inches, State, brigades::Allowance},
        scenario::{CommandId, Setting},
        umpire::Piece,
    },
    render::paint::{
        Art, Map, PlaceNames,
        label::PieceLabel,
        looks::Face,
        palette::{Tint, command_tint},
    },
};

/// In pixels: the least size of a label's text, and of a name on a block's own face.
const LABEL_PIXELS: f64 = 10.5;
const FACE_PIXELS: f64 = 9.0;
/// In inches, from near.
const LABEL_SIZE: f64 = 0.24;

impl Scene<'_> {
    /// A seat's own units have the first pick of places, and the names of places the last.
    pub(super) fn labels(&self, ghosts: &Ghosts, names: &PlaceNames) -> Vec<PlacedSprite> {
        let taken =
            self.footprints().chain(self.ghosts(ghosts).map(|(_, base)| base)).chain(ghosts.kept_clear.iter().copied());
        let mut layout = LabelLayout::new(Map::sheet_of(self.view.setting()), taken);
        let mut pieces: Vec<_> = self.view.pieces().collect();
        pieces.sort_by_key(|piece| (piece.leads.is_some(), !self.view.seat().is_privy_to(piece.army), piece.id));
        let (scale, mut all) = (LABEL_SIZE * self.legible(LABEL_SIZE, LABEL_PIXELS), Vec::new());
        for (piece, label) in
            pieces.into_iter().map(|piece| (piece, self.label(piece))).filter(|(_, label)| !label.is_empty())
        {
            let (of, placed) = (
                SpriteId::Piece(piece.id),
                layout.beside(SpriteId::Piece(piece.id), self.footprint(piece), label, scale),
            );
            // Its place is kept while it moves, so that the others stay still.
            all.extend(
                placed
                    .into_iter()
                    .filter(|_| !matches!(self.motion(of), Some(Motion::Moving(..) | Motion::Fading(..)))),
            );
        }
        names.cartouche.into_iter().for_each(|place| layout.keep_off(place));
        all.extend(names.all.iter().enumerate().filter_map(|(nth, name)| layout.name(nth, name)));
        all
    }

    /// Of the pieces, markers and flags, as they are drawn.
    pub(super) fn footprints(&self) -> impl Iterator<Item = Base> {
        let level = |at, size| rectangle(at, Bearing::from(0.0), size);
        let markers = self.view.markers().map(move |it| level(it.site.at, Point::splat(self.marker_size(it) * 0.9)));
        let flags = self.view.setting().objectives.iter().map(move |it| {
            level(it.at + Point::new(0.05, 0.45) * self.flag_scale(), Point::new(0.72, 0.4) * self.flag_scale())
        });
        self.view.pieces().map(|piece| self.footprint(piece)).chain(markers).chain(flags)
    }

    fn footprint(&self, piece: Piece) -> Base {
        piece.base.grown(Inches(if piece.leads.is_some() { 0.3 * (self.hq_scale() - 1.0) } else { 0.0 }))
    }

    pub(super) fn has_name_on_its_face(&self, piece: Piece) -> bool {
        let size =
            piece.identity.filter(|_| !piece.condition.has_stands()).map(|it| Face::size_of(&it.name, it.quality));
        size.is_some_and(|size| size * self.pixels_per_inch >= FACE_PIXELS * self.emphasis.min(1.0))
    }

    fn label(&self, piece: Piece) -> PieceLabel {
        let (setting, now) = (self.view.setting(), piece.condition);
        let coin = piece.command().and_then(|command| coin(setting, command));
        let name = match piece.leads {
            Some(command) => coin.as_ref().map(|_| setting.command(command).name.clone()),
            None => piece
                .identity
                .filter(|_| !self.has_name_on_its_face(piece))
                .map(|_| prose::short_name(self.view, piece.id)),
        };
        let is_to_move = self.view.progress().cup.drawn.is_some_and(|chit| chit.may_move(piece, setting));
        let has_rolled = is_to_move && now.has_stands() && !piece.is_battery() && piece.effort.began.is_none();
        let states = [
            (now.state == State::Worn, if piece.is_battery() { "damaged" } else { "worn" }),
            (now.state == State::Spent && name.is_some(), "spent"),
            (now.disordered || now.pressed_on, "disordered"),
            (now.immobilized, "stuck"),
            (now.silenced, "silenced"),
            (now.low_on_ammunition, "low ammo"),
            (has_rolled && now.allowance == Allowance::Half, "half move"),
            (has_rolled && now.allowance == Allowance::Nothing, "holds"),
        ];
        let signs = [(piece.is_unpacked(), "tent"), (self.view.defended_by(piece).is_some(), "badge-fort")];
        PieceLabel {
            army: piece.army,
            colour: setting.armies[piece.army].colour,
            name,
            coin,
            signs: signs.into_iter().filter(|&(is_so, _)| is_so).map(|(_, sign)| Art::named(sign)).collect(),
            state: states.into_iter().filter(|&(is_so, _)| is_so).map(|(_, word)| word).collect::<Vec<_>>().join(", "),
            is_shaken: now.disordered || now.pressed_on || now.silenced,
        }
    }
}

/// An army's only command needs no coin.
fn coin(setting: &Setting, command: CommandId) -> Option<(String, Tint)> {
    let own = setting.command(command);
    (setting.commands.iter().filter(|other| other.army == own.army).count() > 1)
        .then(|| (own.initials.clone(), command_tint(setting.rank_of(command))))
}
