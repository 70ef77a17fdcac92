//! Whose words are on screen: the author's where the script has any, and otherwise the umpire's.

use std::time::Duration;

use super::{FilmPace, Shot, one_line, timing::reading_time};
use crate::engine::scenario::Step;

/// What is said over a run of shots.
pub struct Caption {
    pub text: String,
    pub clip: Option<String>,
    /// The author's words come first, and the action follows once they are partly read.
    pub leads: bool,
    pub reading: Duration,
}

impl Caption {
    /// The umpire tells of nothing until the camera has got there.
    pub fn delay(&self, first: &Shot) -> Duration {
        if self.leads { Duration::ZERO } else { first.glide }
    }
}

#[derive(Default)]
pub struct Captioner {
    pub captions: Vec<Caption>,
    is_showing: bool,
    cover: CaptionReach,
}

/// How far the author's last caption reaches.
#[derive(Clone, Copy, Default, PartialEq)]
enum CaptionReach {
    NextOrder,
    PlainMoves,
    /// The answer to a question that its order has raised.
    Answer,
    #[default]
    Nothing,
}

impl Captioner {
    /// Which of the captions is up.
    pub fn showing(&self) -> Option<usize> {
        self.captions.len().checked_sub(1).filter(|_| self.is_showing)
    }

    pub fn clear(&mut self) {
        (self.is_showing, self.cover) = (false, CaptionReach::Nothing);
    }

    /// The author's words. Empty ones hand the telling back to the umpire.
    pub fn say(&mut self, text: &str, clip: Option<String>) {
        let text = one_line(text);
        self.clear();
        if !text.is_empty() || clip.is_some() {
            (self.is_showing, self.cover) = (true, CaptionReach::NextOrder);
            self.captions.push(Caption { reading: reading_time(&text, FilmPace::Lesson), text, clip, leads: true });
        }
    }

    /// The umpire's words, unless the author's still stand.
    pub fn narrate(&mut self, text: &str, pace: FilmPace) {
        let (text, said) = (one_line(text), self.showing().map(|nth| &self.captions[nth].text));
        if self.cover == CaptionReach::Nothing && !text.is_empty() && said != Some(&text) {
            self.is_showing = true;
            self.captions.push(Caption { reading: reading_time(&text, pace), text, clip: None, leads: false });
        }
    }

    /// A caption is read before the table is changed under it, unless it leads up to an order on the new table.
    pub fn before_a_cut(&mut self, coming: &[Step]) {
        let next = coming.iter().find(|step| !matches!(step, Step::Dice(_) | Step::At(_) | Step::Marker { .. }));
        if self.cover != CaptionReach::NextOrder || next.is_none_or(|next| next.pieces().is_empty()) {
            self.clear();
        }
    }

    /// A step is plain if nothing comes of it but moves.
    pub fn before_a_step(&mut self, step: Option<&Step>, is_plain: bool) {
        let still_stands = match self.cover {
            CaptionReach::PlainMoves => is_plain,
            CaptionReach::Answer => matches!(step, Some(Step::Choose(_) | Step::Dice(_) | Step::At(_))),
            CaptionReach::NextOrder | CaptionReach::Nothing => true,
        };
        self.cover = if still_stands { self.cover } else { CaptionReach::Nothing };
    }

    pub fn after_an_order(&mut self, is_plain: bool) {
        if self.cover != CaptionReach::Nothing {
            self.cover = if is_plain { CaptionReach::PlainMoves } else { CaptionReach::Answer };
        }
    }
}
