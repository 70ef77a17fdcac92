//! A run of events as the plain sentences of a caption.

mod fighting;
mod subject;

pub use self::subject::Subject;
use super::{
    capitalised, clauses, deeds,
    deeds::{CaptionUse, Deed},
    names, overruling, terrain,
    words::{listed, number_of},
};
use crate::engine::{
    scenario::{Army, MarkerId, PieceId},
    umpire::{Chit, Event, Loss, Manner, View},
};

/// More units than this that do the same go by their command's name.
const MOST_NAMED: usize = 2;
/// A brief caption says what became of only so many.
const MOST_BRIEFLY: usize = 3;

#[derive(Default)]
pub struct CaptionWriter {
    /// It gives results, and leaves out how they came about.
    brief: bool,
    items: Vec<CaptionPart>,
    /// What the units that are moving are called together.
    movers: Option<Subject>,
    /// A block's fate that has been told hit by hit needs no second telling.
    has_told_hits: bool,
}

enum CaptionPart {
    Sentences(String),
    /// What some pieces did. Each deed starts with a verb as it is after "they".
    Deeds {
        piece: PieceId,
        subject: Subject,
        deeds: Vec<String>,
    },
}

impl CaptionWriter {
    pub fn new(brief: bool) -> Self {
        Self { brief, ..Self::default() }
    }

    /// Tells of an event that the seat has seen, given its view from just before.
    pub fn hear(&mut self, view: View, event: &Event) {
        self.hear_deed(view, event);
        self.notices(view, event);
        self.ground(view, event);
        self.fighting(view, event);
    }

    /// The caption in parts: each a sentence, or a few that belong together.
    pub fn sentences(&self) -> Vec<String> {
        let alike = |a: &CaptionPart, b: &CaptionPart| match (a, b) {
            (CaptionPart::Deeds { deeds, .. }, CaptionPart::Deeds { deeds: others, .. }) => deeds == others,
            _ => false,
        };
        let firsts =
            self.items.iter().enumerate().filter(|&(nth, item)| !self.items[..nth].iter().any(|it| alike(it, item)));
        let sentences = firsts.map(|(_, item)| match item {
            CaptionPart::Sentences(text) => text.clone(),
            CaptionPart::Deeds { deeds, .. } => {
                let subject = self.together(self.items.iter().filter(|other| alike(other, item)));
                let deeds: Vec<_> = deeds.iter().map(|deed| subject.agree(deed)).collect();
                format!("{} {}.", subject.name, listed(&deeds))
            }
        });
        sentences.map(|text| capitalised(&text)).take(if self.brief { MOST_BRIEFLY } else { usize::MAX }).collect()
    }

    fn together<'a>(&self, items: impl Iterator<Item = &'a CaptionPart>) -> Subject {
        let subjects =
            items.filter_map(|item| if let CaptionPart::Deeds { subject, .. } = item { Some(subject) } else { None });
        let names: Vec<_> = subjects.cloned().collect();
        match &names[..] {
            [only] => only.clone(),
            [first, second, ..] if names.len() <= MOST_NAMED && first != second => {
                Subject { name: listed(&names.iter().map(|it| it.name.clone()).collect::<Vec<_>>()), plural: true }
            }
            _ => self.movers.clone().unwrap_or(Subject { name: number_of(names.len(), "unit"), plural: true }),
        }
    }

    fn say(&mut self, sentences: impl Into<String>) {
        self.items.push(CaptionPart::Sentences(sentences.into()));
    }

    fn deeds_of(&mut self, view: View, id: PieceId) -> &mut Vec<String> {
        let known = self.items.iter().position(|item| matches!(item, CaptionPart::Deeds { piece, .. } if *piece == id));
        let place = known.unwrap_or_else(|| {
            self.items.push(CaptionPart::Deeds { piece: id, subject: Subject::of(view, id), deeds: Vec::new() });
            self.items.len() - 1
        });
        let CaptionPart::Deeds { deeds, .. } = &mut self.items[place] else {
            unreachable!("it was found or made as deeds")
        };
        deeds
    }

    fn deed(&mut self, view: View, piece: PieceId, deed: impl Into<String>) {
        let (deeds, deed) = (self.deeds_of(view, piece), deed.into());
        if !deeds.contains(&deed) {
            deeds.push(deed);
        }
    }

    /// Takes in what one piece has done.
    fn hear_deed(&mut self, view: View, event: &Event) {
        let Some(Deed { piece, words, caption, .. }) = deeds::deed(view, event) else { return };
        let words = match caption {
            CaptionUse::Nothing => return,
            CaptionUse::IfThereIsRoom if self.brief => return,
            CaptionUse::Shorter(shorter) => shorter,
            _ => words,
        };
        let is_about = |item: &CaptionPart| matches!(item, CaptionPart::Deeds { piece: own, .. } if *own == piece);
        match *event {
            Event::Eliminated { loss: Loss::Hits, .. } | Event::Moved { manner: Manner::Retreat, .. }
                if self.has_told_hits => {}
            Event::Eliminated { .. } => {
                *self.deeds_of(view, piece) = vec![words];
                // A brief caption has room for little, so the worst comes first.
                self.items.sort_by_key(|item| matches!(item, CaptionPart::Deeds { .. }) && !is_about(item));
            }
            Event::Contacted(_) => {
                *self.deeds_of(view, piece) = vec![words];
                // An attack matters more than the moves around it.
                self.items.sort_by_key(|item| !is_about(item));
            }
            Event::Moved { manner: Manner::March, .. } => {
                let name = |chit| match chit {
                    Chit::Loose(army) | Chit::Whole(army) => format!("the {} army", view.setting().armies[army].name),
                    _ => names::chit(view, chit),
                };
                self.movers = view.progress().cup.drawn.map(|chit| Subject { name: name(chit), plural: false });
                self.deed(view, piece, if self.brief { "move" } else { &words });
            }
            Event::Moved { manner: Manner::Retreat, .. } => {
                self.deeds_of(view, piece).retain(|deed| deed != "hold on");
                self.deed(view, piece, words);
            }
            _ => self.deed(view, piece, words),
        }
    }

    fn notices(&mut self, view: View, event: &Event) {
        match *event {
            Event::Arrived { token, .. } if self.items.is_empty() => {
                self.say(format!("{} reinforcements arrive.", view.setting().armies[token.army].name))
            }
            Event::ObjectiveTaken { objective, by } => {
                let (army, objective) = (&view.setting().armies[by].name, view.setting().objectives.get(objective));
                objective
                    .into_iter()
                    .for_each(|objective| self.say(format!("The {army} army takes {}.", objective.name)));
            }
            Event::Overruled { piece, base, condition } => {
                let changes = view.piece(piece).map(|it| overruling::changes(it, base, condition)).unwrap_or_default();
                self.say(format!("The umpire is overruled for {}. {changes}", Subject::of(view, piece).name));
            }
            Event::RuleApplied(ref applied) => {
                let said = format!("{}: {}", applied.rule, clauses::rule_use(view, applied));
                if !self.items.iter().any(|item| matches!(item, CaptionPart::Sentences(earlier) if *earlier == said)) {
                    self.say(said);
                }
            }
            Event::RulesChanged(ref rules) => {
                for switch in rules.differences(view.rules()) {
                    self.say(format!("Now {} {}.", if rules.has(switch) { "with" } else { "without" }, switch.name()));
                }
            }
            _ => {}
        }
    }

    fn ground(&mut self, view: View, event: &Event) {
        let army = |army: Army| &view.setting().armies[army].name;
        match *event {
            Event::Discovered { marker, army: finder, piece, how, known_to } => {
                let troops = || Subject { name: format!("{} troops", army(finder)), plural: true };
                let subject = piece.map_or_else(troops, |piece| Subject::of(view, piece));
                let verb = deeds::meeting(view, how);
                let secret = if view.seat().hears(known_to) { "" } else { ", and keeps the find a secret" };
                let secret = if subject.plural { secret.replace("keeps", "keep") } else { secret.to_owned() };
                self.say(format!("{} {}{secret}.", subject.does(verb), place(view, marker)));
            }
            Event::Disclosed { marker, number, known_to } if view.progress().outcome.is_none() => {
                let only = terrain::sole_knower(known_to).filter(|_| !self.brief);
                let only = only.map(|only| format!(" Only the {} army knows.", army(only))).unwrap_or_default();
                self.say(terrain::found(view, marker, number) + &only);
            }
            Event::WorksShown { marker, ref works, ref dice, .. } if !self.brief => {
                let (name, length) = (works.kind.name(), works.line.length());
                let known = view.works().find(|known| known.found_at == Some(marker));
                match (known, dice.is_empty()) {
                    (Some(known), _) if known.it == works => {}
                    (Some(_), _) => {
                        self.say(format!("The finder turns the {name} to face {:.0}°.", works.bearing().degrees()))
                    }
                    (None, true) => self.say(format!("The {name} come to light, {length} long.")),
                    (None, false) => {
                        self.say(format!("The roll makes the {name} {} stands long: {length}.", works.stands))
                    }
                }
            }
            Event::TrailShown { marker, hours, .. } if !self.brief && view.trails().all(|(it, _)| it != marker) => {
                let ends = hours.map(|[from, to]| format!(" from {from} o'clock to {to} o'clock,"));
                self.say(format!("The trail runs{} through the marker.", ends.unwrap_or_default()));
            }
            _ => {}
        }
    }
}

fn place(view: View, marker: MarkerId) -> String {
    let is_open = view.setting().marker(marker).area.is_none();
    if is_open { "unknown ground".to_owned() } else { terrain::marker_place(view, marker) }
}
