//! Where the notes at the pointer go, so that they cover nothing that they speak of.

use bevy_egui::egui::{Pos2, Rect, Vec2};

/// In points, from the pointer to the near edge of the notes.
const STAND_OFFS: [f32; 9] = [22.0, 45.0, 70.0, 100.0, 135.0, 175.0, 225.0, 290.0, 370.0];
const DIRECTIONS: u8 = 16;
/// What each of these is as bad as, in points of distance from the pointer.
const HIDING_ITS_SUBJECT: f32 = 2000.0;
const HIDING_ANOTHER_PIECE: f32 = 70.0;
const JUMPING: f32 = 30.0;

/// What is on the screen, in points.
pub struct NoteSurroundings {
    pub frame: Rect,
    pub pointer: Pos2,
    /// The pieces in hand, their paths and ghosts, and all that the notes name.
    pub subjects: Vec<Rect>,
    pub other_pieces: Vec<Rect>,
}

impl NoteSurroundings {
    /// The place for notes of that size, and its number. They keep to the `last` unless another is much better.
    pub fn place(&self, size: Vec2, last: Option<usize>) -> (Rect, usize) {
        let ways =
            (0..DIRECTIONS).map(|nth| Vec2::angled(std::f32::consts::TAU * f32::from(nth) / f32::from(DIRECTIONS)));
        let offsets = STAND_OFFS.into_iter().flat_map(|off| ways.clone().map(move |way| (way, off)));
        let within = Rect::from_center_size(self.frame.center(), (self.frame.size() - size).max(Vec2::ZERO));
        let places = offsets.map(|(way, off)| {
            let centre = self.pointer + way * off + way / way.abs().max_elem() * size / 2.0;
            Rect::from_center_size(within.clamp(centre), size)
        });
        let harm = |&(place, nth): &(Rect, usize)| {
            let hidden = |all: &[Rect]| all.iter().filter(|it| it.intersects(place)).count() as f32;
            let distance = place.distance_to_pos(self.pointer);
            let subjects = hidden(&self.subjects) + f32::from(distance < STAND_OFFS[0] / 2.0);
            distance.round()
                + subjects * HIDING_ITS_SUBJECT
                + hidden(&self.other_pieces) * HIDING_ANOTHER_PIECE
                + f32::from(last != Some(nth)) * JUMPING
        };
        let weighed = places.zip(0..).map(|it| (harm(&it), it));
        weighed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or((Rect::from_min_size(self.pointer, size), 0), |(_, it)| it)
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{pos2, vec2};
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn notes_stay_in_the_frame_and_off_the_pointer_and_all_that_they_speak_of() {
        let (frame, mut dice) = (Rect::from_min_size(Pos2::ZERO, vec2(1100.0, 800.0)), StdRng::seed_from_u64(1));
        for _ in 0..200 {
            let pointer = pos2(dice.random_range(0.0..1100.0), dice.random_range(0.0..800.0));
            let mut piece = |_| {
                let off = vec2(dice.random_range(-220.0..220.0), dice.random_range(-220.0..220.0));
                Rect::from_center_size(pointer + off, vec2(90.0, 40.0))
            };
            let (subjects, other_pieces) = ((0..6).map(&mut piece).collect(), (0..8).map(&mut piece).collect());
            let around = NoteSurroundings { frame, pointer, subjects, other_pieces };
            let (place, _) = around.place(vec2(300.0, 220.0), None);
            assert!(frame.expand(0.1).contains_rect(place) && !place.contains(pointer));
            assert!(around.subjects.iter().all(|it| !it.intersects(place)), "at {pointer}");
        }
    }

    #[test]
    fn with_nothing_in_the_way_they_are_beside_the_pointer() {
        let (frame, pointer) = (Rect::from_min_size(Pos2::ZERO, vec2(1100.0, 800.0)), pos2(400.0, 400.0));
        let around = NoteSurroundings { frame, pointer, subjects: Vec::new(), other_pieces: Vec::new() };
        assert!(around.place(vec2(300.0, 100.0), None).0.distance_to_pos(pointer) <= STAND_OFFS[0]);
    }
}
