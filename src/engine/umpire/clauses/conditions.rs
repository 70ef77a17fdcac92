//! Putting a piece to a clause's tests. Each answer is yes, no, or None for what may not be known.

use super::{Knowing, Party, Situation};
use crate::engine::{
    geometry::{Bounds, Sector, Solid},
    rules::{
        Arm, Formation, Fortification, Inches, Quality, Side, State,
        clause::{First, GroundKind, Near, Tests, When, Who, is_same_name},
    },
    scenario::Identity,
    umpire::{MarkerView, Piece, View},
};

type Finding = Option<bool>;

#[derive(Clone, Copy)]
pub struct Tester<'a, 'w> {
    pub situation: &'a Situation<'w>,
    pub when: When,
    pub knowing: Knowing<'a>,
}

/// One no settles it, whatever else is unknown, and the tests after it are not made.
macro_rules! all {
    ($($test:expr),+ $(,)?) => {'all: {
        let mut so_far = Some(true);
        $(match $test {
            Some(false) => break 'all Some(false),
            None => so_far = None,
            Some(true) => {}
        })+
        so_far
    }};
}
pub(super) use all;

fn any(answers: impl Iterator<Item = Finding>) -> Finding {
    let mut so_far = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return answer,
            None => so_far = None,
            Some(false) => {}
        }
    }
    so_far
}

/// A list that is left out asks nothing.
#[inline(always)]
fn one_of<T>(list: &[T], test: impl Fn(&T) -> Finding) -> Finding {
    if list.is_empty() { Some(true) } else { any(list.iter().map(test)) }
}

#[inline(always)]
fn flag(wanted: Option<bool>, is_so: impl Fn() -> Finding) -> Finding {
    given(wanted, |wanted| Some(is_so()? == wanted))
}

#[inline(always)]
fn given<T>(wanted: Option<T>, test: impl Fn(T) -> Finding) -> Finding {
    wanted.map_or(Some(true), test)
}

impl<'w> Tester<'_, 'w> {
    /// For the foe, whose first time is at the other end of the same fire.
    pub fn reversed(self) -> Self {
        let when = match self.when {
            When::Fire => When::UnderFire,
            When::UnderFire => When::Fire,
            When::Attack => When::Fight,
            same => same,
        };
        Self { when, ..self }
    }

    /// What can be read off the piece comes first, and what takes a search last.
    pub fn passes(self, tests: &Tests, party: &Party<'w>) -> Finding {
        let (view, Party { piece, facts, journey }) = (self.situation.view, party);
        let (piece, now) = (*piece, piece.condition);

        let showing = |face: u8| facts.faces.iter().filter(|&&it| it == face).count();
        all![
            one_of(&tests.arm, |&arm| self.secret(piece, arm == Arm::Infantry, |it| it.arm == arm)),
            {
                one_of(&tests.quality, |&quality| {
                    self.secret(piece, quality == Quality::Regular, |it| it.quality == quality)
                })
            },
            one_of(&tests.state, |&state| Some(piece.leads.is_none() && now.state == state)),
            one_of(&tests.formation, |&formation| self.is_in(piece, formation)),
            one_of(&tests.army, |name| Some(is_same_name(name, &view.setting().armies[piece.army].name))),
            one_of(&tests.tag, |tag| self.carries(piece, tag)),
            one_of(&tests.role, |role| Some(self.role(party) == Some(role.side()))),
            flag(tests.disordered, || Some(now.disordered)),
            flag(tests.fired, || Some(now.fired)),
            flag(tests.pressed_on, || Some(now.pressed_on)),
            given(tests.stands, |least| Some(now.stands >= least)),
            given(tests.rating, |least| self.is_rated(piece, least)),
            // Before the dice, a clause that waits for hits is kept until they are known.
            given(tests.hits.filter(|_| self.when.is_afterwards()), |least| Some(facts.hits >= least)),
            one_of(&tests.result, |result| Some(facts.results.contains(result))),
            one_of(&tests.rolled, |face| Some(facts.faces.contains(face))),
            given(tests.rolled_more, |(more, fewer)| Some(showing(more) > showing(fewer))),
            one_of(&tests.first, |&first| Some(self.is_first(party, first))),
            flag(tests.moved, || Some(view.history(piece).has_moved || self.is_charging(party))),
            flag(tests.flanked, || facts.flanked.or_else(|| Some(is_attacked_in_the_flank(view, piece)))),
            one_of(&tests.went, |&way| Some(journey.as_ref()?.direction()? == Some(way))),
            given(tests.distance, |least| Some(least.within(journey.as_ref()?.distance()?))),
            one_of(&tests.ground, |&kind| Some(view.stands_in(piece, kind))),
            one_of(&tests.enters, |&kind| Some(journey.as_ref()?.enters(view, piece, kind))),
            flag(tests.supported, || Some(self.others(piece, Inches::SLACK).any(|it| it.piece.supports(piece)))),
            flag(tests.fortified, || self.is_fortified(party)),
            flag(tests.cover, || self.has_cover(party)),
            one_of(&tests.near, |near| self.is_near(piece, near)),
            given(tests.not.as_deref(), |inner| self.passes(inner, party).map(|passes| !passes)),
            one_of(&tests.any, |inner| self.passes(inner, party)),
        ]
    }

    /// A test of what a blank block hides. `guess` is the answer for Regular infantry with no tags.
    fn secret(self, piece: Piece, guess: bool, test: impl Fn(&Identity) -> bool) -> Finding {
        match self.knowing {
            _ if piece.leads.is_some() => Some(false),
            Knowing::Everything => Some(piece.identity.map_or(guess, test)),
            Knowing::Only { army, blocks } => {
                let is_known = piece.condition.face_up || army == Some(piece.army) || blocks.contains(&piece.id);
                piece.identity.filter(|_| is_known).map(test)
            }
        }
    }

    fn carries(self, piece: Piece, tag: &str) -> Finding {
        let is_among = |tags: &[String]| tags.iter().any(|own| is_same_name(own, tag));
        match piece.leads {
            Some(command) => Some(is_among(&self.situation.view.setting().command(command).tags)),
            None => self.secret(piece, false, |identity| is_among(&identity.tags)),
        }
    }

    fn is_rated(self, piece: Piece, least: u8) -> Finding {
        let reaches = |command| self.situation.view.setting().command(command).rating >= least;
        piece
            .leads
            .map_or_else(|| self.secret(piece, false, |it| it.command.is_some_and(reaches)), |own| Some(reaches(own)))
    }

    fn is_in(self, piece: Piece, formation: Formation) -> Finding {
        let now = piece.condition;
        match formation {
            Formation::Mounted => self.secret(piece, false, |it| it.arm == Arm::Cavalry && !now.dismounted),
            Formation::Dismounted => Some(now.dismounted),
            Formation::Packed => self.secret(piece, false, |it| it.arm == Arm::Baggage && !piece.is_unpacked()),
            _ => Some(piece.leads.is_none() && now.formation == formation),
        }
    }

    fn role(self, party: &Party) -> Option<Side> {
        party.facts.role.or_else(|| self.situation.view.role_in_contact(party.piece))
    }

    /// The odds of an attack are worked out before it has moved.
    fn is_charging(self, party: &Party) -> bool {
        matches!(self.when, When::Fight | When::AfterFight) && party.facts.role == Some(Side::Attacker)
    }

    fn is_first(self, party: &Party, first: First) -> bool {
        match first {
            First::Round => !party.facts.has_fought,
            First::Time => {
                party.facts.first_time.unwrap_or_else(|| !self.situation.view.has_met(party.piece, self.when))
            }
        }
    }

    fn is_fortified(self, party: &Party<'w>) -> Finding {
        if party.piece.leads.is_some() || self.role(party) == Some(Side::Attacker) && !self.is_fire() {
            return Some(false);
        }
        let held = self.situation.view.defended_by(party.piece);
        (held == Some(Fortification::Fort) || self.knows_the_ground_of(party)).then_some(held.is_some())
    }

    fn has_cover(self, party: &Party<'w>) -> Finding {
        let (view, piece) = (self.situation.view, party.piece);
        let on_the_table =
            || view.defence(piece, piece.pose().at, None).ground.is_some() || view.is_behind_works(piece);
        self.knows_the_ground_of(party).then(|| party.facts.cover.unwrap_or_else(on_the_table))
    }

    fn is_fire(self) -> bool {
        matches!(self.when, When::Fire | When::UnderFire | When::AfterFire)
    }

    /// A fight or fire gives its target's ground away, and an army's own orders may go by what it knows. Anything else
    /// happens in the open, and so goes by what both armies know.
    fn knows_the_ground_of(self, Party { piece, facts, .. }: &Party<'w>) -> bool {
        let (view, is_engaged) = (self.situation.view, facts.flanked.is_some());
        let is_unordered = matches!(self.when, When::Maneuver | When::Lead)
            || self.when == When::Rally && piece.condition.has_stands();
        let army = match self.knowing {
            Knowing::Everything if is_engaged => return true,
            Knowing::Everything => None,
            Knowing::Only { army, .. } => army.filter(|_| !is_unordered),
        };
        let is_hidden = |marker: &MarkerView| !army.map_or(marker.is_face_up(), |army| marker.known_to[army]);
        let near = piece.base.bounds().grown(view.rules().ground.works.depth.0);
        // A leader can stand on ground that nobody has scouted.
        if view.markers_under(*piece).any(|marker| is_hidden(&marker)) {
            return false;
        }
        // Works that one marker turns up may run on round the whole of its field or wood.
        !view.markers().filter(is_hidden).any(|marker| {
            let reach = marker.site.area.map_or(&marker.site.region, |area| &view.setting().area(area).region);
            marker.known_to != [false; 2] && reach.bounds().meets(near)
        })
    }

    fn is_near(self, piece: Piece<'w>, near: &Near) -> Finding {
        let is_such = |other: &Party| {
            let kind = match (other.piece.army == piece.army, other.piece.leads.is_some()) {
                (true, true) => Some(Who::Leader),
                (true, false) => Some(Who::Friend),
                (false, is_a_leader) => (!is_a_leader).then_some(Who::Enemy),
            };
            kind == Some(near.who) && other.piece.base.is_within(near.within, piece.base)
        };
        any(self.others(piece, near.within).filter(is_such).map(|other| self.passes(&near.is, &other)))
    }

    /// Every other piece on the table that may be within that range of this one.
    fn others(self, piece: Piece<'w>, range: Inches) -> impl Iterator<Item = Party<'w>> {
        let Situation { view, parties, .. } = self.situation;
        let near = view.pieces_near(piece.base.bounds().grown(range.0 + Inches::SLACK.0));
        let rest = near.filter(|it| parties.iter().all(|party| party.piece.id != it.id)).map(Party::from);
        rest.chain(parties.iter().cloned())
            .filter(move |it| it.piece.id != piece.id && it.piece.condition.state != State::Eliminated)
    }
}

fn is_attacked_in_the_flank(view: View, piece: Piece) -> bool {
    view.progress()
        .contacts
        .iter()
        .any(|it| it.defender == piece.id && it.as_met(piece).base.sector_of(it.from) != Sector::Front)
}

impl View<'_> {
    /// Whether a piece's centre is in such an area or, for `Open`, in none.
    pub fn stands_in(self, piece: Piece, kind: GroundKind) -> bool {
        let here = piece.pose().at;
        let mut areas = self.areas_near(Bounds::of([here])).filter(|(_, collider)| collider.contains(here));
        match kind {
            GroundKind::Open => areas.next().is_none(),
            _ => areas.any(|(area, _)| GroundKind::of(self.setting().area(area.id).kind) == kind),
        }
    }

    pub fn role_in_contact(self, piece: Piece) -> Option<Side> {
        self.progress()
            .contact_of(piece.id)
            .map(|it| if it.attacker == piece.id { Side::Attacker } else { Side::Defender })
    }
}

impl Piece<'_> {
    /// Whether it is a friendly unit that touches the other's rear.
    pub fn supports(&self, other: Piece) -> bool {
        let rear = other.base.core().beyond(Sector::Rear, Inches::SLACK * 2.0 + Inches::STOP_SHORT);
        self.army == other.army && self.id != other.id && self.leads.is_none() && rear.overlaps(&self.base)
    }
}
