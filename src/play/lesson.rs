//! Showing a played script on the table, a caption at a time.

use std::collections::VecDeque;

use crate::{
    prose::Record,
    scenario::Step,
    script::Take,
    table::Stage,
    umpire::{Entry, Seat, Terms},
};

pub struct Lesson {
    reel: VecDeque<Take>,
    shown: Vec<Entry>,
    seat: Seat,
    pub chapter: String,
    pub caption: String,
}

impl Lesson {
    pub fn new(reel: Vec<Take>) -> Self {
        Self { reel: reel.into(), shown: Vec::new(), seat: Seat::Open, chapter: String::new(), caption: String::new() }
    }

    /// Sets the table up, and stops before the first order.
    pub fn begin(&mut self, terms: &Terms, stage: &mut Stage) {
        if let Some(Take::Played(deal)) = self.reel.pop_front() {
            self.shown.push(deal);
        }
        self.caption.clone_from(&terms.battle.setting.about);
        self.cut(terms, stage);
    }

    /// Shows the next caption and plays what goes with it. False if there is nothing left.
    pub fn go_on(&mut self, terms: &Terms, stage: &mut Stage) -> bool {
        let (any_left, mut told) = (!self.reel.is_empty(), false);
        let pauses = |take: &Take| !matches!(take, Take::Played(_));
        self.cut(terms, stage);
        while let Some(take) = self.reel.pop_front_if(|take| !(told && pauses(take))) {
            told |= matches!(take, Take::Played(_) | Take::Shown(Step::Say(_)));
            match take {
                Take::Played(entry) => {
                    stage.enqueue(entry.events.iter().filter_map(|event| event.seen_by(self.seat)));
                    self.shown.push(entry);
                    continue;
                }
                Take::Rewound { entries } => self.shown.truncate(entries),
                Take::Shown(Step::Chapter(title)) => self.chapter = title,
                Take::Shown(Step::Say(caption)) => self.caption = caption,
                Take::Shown(Step::ShowAs(name)) => {
                    self.seat = terms.battle.setting.army_named(&name).map_or(Seat::Open, Seat::Army)
                }
                Take::Shown(Step::ShowAll) => self.seat = Seat::Open,
                Take::Shown(_) => {}
            }
            self.cut(terms, stage);
        }
        any_left
    }

    fn cut(&self, terms: &Terms, stage: &mut Stage) {
        let events = self.shown.iter().flat_map(|entry| &entry.events);
        stage.cut(Record::new(terms, self.seat), events.filter_map(|event| event.seen_by(self.seat)));
    }
}
