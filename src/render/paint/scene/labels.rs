//! What each piece's label says, and all that labels must keep off.

use super::{Ghosts, Motion, PlacedSprite, Scene, SpriteId, layout::LabelLayout};
use crate::{
    engine::{
        geometry::{Base, Bounds, Point},
        prose,
        umpire::Piece,
    },
    render::paint::{
        Art, PlaceNames, StateMark,
        label::{Coin, PieceLabel, StateChip},
        palette::command_tint,
    },
};

/// In pixels: the least size of a label's text.
const LABEL_PIXELS: f64 = 11.0;

/// In inches, from near.
const LABEL_SIZE: f64 = 0.24;

impl Scene<'_> {
    /// Flags, fights and the sheet's title have the first pick of places, then a seat's own units, and the names of places the last.
    pub(super) fn labels(&self, ghosts: &Ghosts, names: &PlaceNames) -> Vec<PlacedSprite> {
        let mut layout =
            LabelLayout::new(Bounds::of([Point::ZERO, self.view.setting().table]), self.footprints(), &names.landmarks);
        self.view.units().filter_map(|unit| self.shields_place(unit)).for_each(|place| layout.keep_off(place));
        // These stay still while an order is aimed.
        let mut all = self.flags(&mut layout);
        all.extend(self.fight_marks(&mut layout));
        all.extend(self.cartouche(&mut layout, names));
        let aimed = self.ghosts(ghosts).map(|(_, base)| base).chain(ghosts.kept_clear.iter().copied());
        aimed.for_each(|place| layout.keep_off(place));
        let mut pieces: Vec<_> = self.view.pieces().collect();
        pieces.sort_by_key(|piece| (piece.leads.is_some(), !self.view.seat().is_privy_to(piece.army), piece.id));
        let scale = LABEL_SIZE * self.legible(LABEL_SIZE, LABEL_PIXELS);
        for (piece, label) in
            pieces.into_iter().map(|piece| (piece, self.label(piece))).filter(|(_, label)| !label.is_empty())
        {
            let (of, footprint) = (SpriteId::Piece(piece.id), self.footprint(piece));
            // A leader's coin tells who he is.
            let placed =
                layout.beside(of, footprint, label, scale, piece.leads.is_none() || self.coin_of(piece).is_none());
            // Its place is kept while it moves, so that the others stay still.
            all.extend(
                placed
                    .into_iter()
                    .filter(|_| !matches!(self.motion(of), Some(Motion::Moving(..) | Motion::Fading(..)))),
            );
        }

        all.extend(names.all.iter().enumerate().filter_map(|(nth, name)| layout.name(nth, name)));
        all
    }

    /// Of the pieces and markers, as they are drawn.
    pub(super) fn footprints(&self) -> impl Iterator<Item = Base> {
        let markers = self.view.markers().map(|it| Base::level(it.site.at, Point::splat(self.marker_size(it) * 0.9)));
        self.view.pieces().map(|piece| self.footprint(piece)).chain(markers)
    }

    fn label(&self, piece: Piece) -> PieceLabel {
        let (setting, has_plate) = (self.view.setting(), self.nameplate(piece).is_some());
        let (coin, chip) = (self.coin_of(piece), self.chip_of(piece));
        let name = match piece.leads {
            Some(command) => (coin.is_some() || self.view.is_match()).then(|| setting.command(command).name.clone()),
            None => piece
                .identity
                .filter(|_| !has_plate && !self.has_name_on_its_face(piece))
                .map(|_| prose::short_name(self.view, piece.id)),
        };
        let is_a_fortified_brigade = piece.condition.has_stands() && self.view.defended_by(piece).is_some();
        let signs = [(piece.is_unpacked(), "tent"), (is_a_fortified_brigade, "badge-fort")];
        PieceLabel {
            army: piece.army,
            colour: setting.armies[piece.army].colour,
            name,
            coin: coin.filter(|_| !has_plate && piece.leads.is_none()),
            signs: signs.into_iter().filter(|&(is_so, _)| is_so).map(|(_, sign)| Art::named(sign)).collect(),
            chip: if has_plate && piece.condition.has_stands() {
                StateChip { marks: Vec::new(), ..chip }
            } else {
                chip
            },
        }
    }

    pub(super) fn chip_of(&self, piece: Piece) -> StateChip {
        StateChip { colour: self.view.setting().armies[piece.army].colour, marks: StateMark::all_of(piece.condition) }
    }

    /// An army's only command needs none.
    pub(super) fn coin_of(&self, piece: Piece) -> Option<Coin> {
        let (setting, command) = (self.view.setting(), piece.command()?);
        (setting.commands.iter().filter(|other| other.army == piece.army).count() > 1).then(|| Coin {
            initials: setting.command(command).initials.clone(),
            ground: command_tint(setting, command),
        })
    }
}
