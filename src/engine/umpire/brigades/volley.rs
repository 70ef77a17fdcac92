//! Reading a volley off the table. The odds and the die both start here.

use serde::{Deserialize, Serialize};

use crate::engine::{
    geometry::{Base, Point, Pose, Sector},
    rules::{
        Cover, Formation, Inches, Modifier, ModifierSource, Shelter, Size, State,
        brigades::{Band, Firing, Volley},
        clause::{Effects, When},
    },
    scenario::PieceId,
    umpire::{
        Piece, Refusal, View,
        clauses::{Knowing, OrderClauses},
        defence::Defence,
        refusal::require,
    },
};

/// What one unit adds to a volley.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FireShare {
    pub piece: PieceId,
    pub points: f64,
    pub shaken: bool,
    pub damaged: bool,
    pub enfilade: bool,
}

impl<'w> View<'w> {
    /// A unit's range bands. One that is mounted or limbered has none, unless a clause allows it to fire.
    pub(super) fn bands_under(self, unit: Piece, clauses: &OrderClauses) -> &'w [Band] {
        let fire = &self.changed_by(clauses.effects.changes()).rules().brigades.fire;
        let may_fire_mounted = || clauses.lifts_the_bar_on_its_arm() || clauses.lifts_the_bar_on_its_formation();
        match unit.identity {
            _ if unit.has_muskets() || unit.is_mounted() && may_fire_mounted() => &fire.infantry_stand,
            Some(guns)
                if unit.condition.formation == Formation::Unlimbered
                    || unit.is_battery() && clauses.lifts_the_bar_on_its_formation() =>
            {
                if guns.light {
                    &fire.light_battery
                } else {
                    &fire.heavy_battery
                }
            }
            _ => &[],
        }
    }

    /// Each front-rank stand counts if it can see the target, at its own range.
    pub fn share(self, shooter: Piece<'w>, target: Piece<'w>) -> Result<FireShare, Refusal> {
        let clauses = self.clauses_for_fire(shooter, Some(target));
        let view = self.changed_by(clauses.effects.changes());
        let (fire, bands, now) = (&view.rules().brigades.fire, self.bands_under(shooter, &clauses), shooter.condition);
        let (range, distance) = (bands.last().ok_or(Refusal::CannotFire)?.range, shooter.base.gap(target.base));
        require(target.army != shooter.army && target.leads.is_none(), Refusal::NoSuchTarget)?;
        clauses.permit()?;
        require(distance.within(range), Refusal::OutOfRange { distance, range })?;
        require(shooter.base.sector_of(target.pose().at) == Sector::Front, Refusal::NotInFront)?;
        let in_sight = self.front_rank(shooter).filter(|&stand| view.sees(shooter, stand, target));
        let points: f64 = in_sight.map(|stand| Band::points_at(bands, stand.gap(target.base))).sum();
        require(points > 0.0, Refusal::OutOfSight)?;
        let from = shooter.pose().at;
        let on_a_flank = matches!(target.base.sector_of(from), Sector::Left | Sector::Right);
        let enfilade =
            on_a_flank && clauses.effects.has_flanks() && view.defence(target, from, None).has_flanks(view.rules());
        let (shaken, damaged) =
            (now.disordered || now.low_on_ammunition, shooter.is_battery() && now.state == State::Worn);
        let multipliers = [(shaken, fire.shaken), (damaged, fire.damaged), (enfilade, fire.enfilade)];
        let points = multipliers
            .into_iter()
            .filter(|&(applies, _)| applies)
            .fold(points * clauses.effects.fire_factor(), |points, (_, by)| points * by);
        Ok(FireShare { piece: shooter.id, points, shaken, damaged, enfilade })
    }

    /// The shares come largest first. Cover and clauses are judged for the unit that gives the most.
    pub fn volley(self, shooters: &[PieceId], target: Piece<'w>) -> Option<(Vec<FireShare>, Firing<'w>)> {
        self.volley_by(&shooters.iter().filter_map(|&piece| self.on_table(piece)).collect::<Vec<_>>(), target)
    }

    /// The same, of units as they are given.
    pub(super) fn volley_by(self, shooters: &[Piece<'w>], target: Piece<'w>) -> Option<(Vec<FireShare>, Firing<'w>)> {
        let mut shares: Vec<_> = shooters.iter().filter_map(|&piece| self.share(piece, target).ok()).collect();
        shares.sort_by(|a, b| b.points.total_cmp(&a.points));
        let chief = shares.first().and_then(|most| shooters.iter().copied().find(|it| it.id == most.piece))?;
        let (mut effects, mut own_modifiers) = (<[Effects; 2]>::default(), Vec::new());
        if self.rules().has_clauses(When::Fire) || self.rules().has_clauses(When::UnderFire) {
            let situation = self.under_fire([chief, target]);
            effects = [
                situation.effects(When::Fire, Knowing::Everything),
                situation.reversed().effects(When::UnderFire, Knowing::Everything),
            ];
            own_modifiers = effects[0].modifiers().collect();
            situation.veil(&effects[0], &mut own_modifiers);
        }
        let (view, from) = (self.changed_by(effects[0].and(&effects[1]).changes()), chief.pose().at);
        let (rules, defence) = (view.rules(), view.defence(target, from, None));
        let flanked = target.base.sector_of(from) != Sector::Front && effects[1].has_flanks();
        let (figures, cover) = (&rules.brigades.fire, view.cover_from_fire(&defence, flanked));
        let mut modifiers = Modifier::list([
            (target.keeps_to_roads() || target.is_mounted(), ModifierSource::DenseTarget, figures.dense_target),
            (cover == Cover::Light, ModifierSource::LightCover, figures.light_cover),
            (cover == Cover::Heavy, ModifierSource::HeavyCover, figures.heavy_cover),
        ]);
        modifiers.extend(own_modifiers);
        let (quality, now) = (effects[1].quality(target.identity?.quality), target.condition);
        let is_spent = !target.is_battery() && rules.brigades.state(quality, now.stands, now.mustered) == State::Spent;
        let volley = Volley {
            points: shares.iter().map(|share| share.points).sum(),
            modifiers,
            cover_known_to: view.known_to(&defence),
            shelter: defence
                .shelter(rules, flanked)
                .map(|it| Shelter { hits_ignored: it.left_after(0, is_spent), ..it }),
        };
        Some((shares, Firing { volley, figures, effects, strength: target.strength() }))
    }

    pub(super) fn cover_from_fire(self, defence: &Defence, flanked: bool) -> Cover {
        defence.works(self.rules(), flanked).map_or(defence.cover, |(_, works)| works.cover.max(defence.cover))
    }

    fn front_rank(self, unit: Piece<'w>) -> impl Iterator<Item = Base> {
        let (files, _) = self.rules().brigades.files_and_ranks(unit.condition.stands, unit.condition.formation);
        self.stands_of(unit).take(files.into())
    }

    /// Rank by rank from the front, each from the left. A short rear rank is centred.
    pub fn stands_of(self, unit: Piece<'w>) -> impl Iterator<Item = Base> {
        let (stands, whole) = (unit.condition.stands, unit.base.size);
        let (files, ranks) = self.rules().brigades.files_and_ranks(stands, unit.condition.formation);
        let size = Size {
            frontage: Inches(whole.frontage.0 / f64::from(files)),
            depth: Inches(whole.depth.0 / f64::from(ranks)),
        };
        (0..stands).map(move |stand| {
            let (rank, file) = (stand / files, stand % files);
            let in_rank = files.min(stands - rank * files);
            let place = Point::new(
                f64::from(file) - f64::from(in_rank - 1) / 2.0,
                f64::from(ranks - 1) / 2.0 - f64::from(rank),
            );
            Base {
                pose: Pose { at: unit.base.point(place * Point::new(size.frontage.0, size.depth.0)), ..unit.pose() },
                size,
            }
        })
    }
}
