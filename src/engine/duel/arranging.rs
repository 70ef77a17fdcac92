//! Setting a duel up so that a clause would hold in it.

use super::{Duel, DuelGround, Neighbour, table::terrain_of};
use crate::engine::{
    rules::{
        Arm, Formation, Inches, RuleSet, Side, State,
        clause::{Clause, Effect, First, GroundKind, Tests, When, Who},
    },
    scenario::TerrainKind,
};

impl Duel {
    /// The clause's unit is on that side. It is a first try: whether the clause then holds is for the umpire to say.
    pub fn arranged_for(clause: &Clause, rule_set: RuleSet, side: Side) -> Self {
        let mut duel = Self::plain(rule_set);
        if matches!(clause.when, When::Fire | When::UnderFire | When::AfterFire) {
            duel.fires_from = Some(clause.within.map_or(Duel::USUAL_RANGE, |range| range.min(Duel::USUAL_RANGE)));
            duel.troops[Side::Attacker].arm = if rule_set == RuleSet::Blocks { Arm::Artillery } else { Arm::Infantry };
        }
        duel.turn = clause.turns.first().copied().unwrap_or(0);
        duel.in_the_flank = clause.then.contains(&Effect::NoFlanks);
        if clause.when == When::Lead {
            duel.troops[side].neighbours.push(neighbour(Who::Leader, Inches::ZERO, &clause.unit));
        } else {
            duel.arrange(side, &clause.unit);
        }
        duel.arrange(side.other(), &clause.foe);
        duel.made_possible()
    }

    /// The sides on which a clause's unit can be.
    pub fn sides_for(clause: &Clause) -> Vec<Side> {
        match (clause.when, &clause.unit.role[..], &clause.foe.role[..]) {
            (When::Fire | When::AfterFire | When::Attack | When::Move, ..) => vec![Side::Attacker],
            (When::UnderFire, ..) => vec![Side::Defender],
            (_, [role], _) => vec![role.side()],
            (_, _, [role]) => vec![role.side().other()],
            // Ground and shelter are a defender's.
            _ if clause.unit.ground.is_empty() && clause.unit.fortified.is_none() && clause.unit.cover.is_none() => {
                Side::BOTH.into()
            }
            _ => vec![Side::Defender, Side::Attacker],
        }
    }

    /// Sets that side up to pass those tests.
    pub fn arrange(&mut self, side: Side, tests: &Tests) {
        let troops = &mut self.troops[side];
        troops.arm = tests.arm.first().copied().unwrap_or(troops.arm);
        troops.quality = tests.quality.first().copied().unwrap_or(troops.quality);
        troops.state = tests.state.first().copied().unwrap_or(troops.state);
        troops.stands = tests.stands.map_or(troops.stands, |least| least.clamp(troops.stands, 16));
        troops.rating = tests.rating.or(troops.rating);
        troops.tags.extend(tests.tag.first().cloned());
        troops.army = tests.army.first().unwrap_or(&troops.army).clone();
        for (wanted, is_so) in [
            (tests.disordered, &mut troops.disordered),
            (tests.supported, &mut troops.supported),
            (tests.moved, &mut troops.moved),
            (tests.fired, &mut troops.fired),
            (tests.pressed_on, &mut troops.pressed_on),
        ] {
            *is_so = wanted.unwrap_or(*is_so);
        }
        match tests.formation.first() {
            Some(it @ (Formation::Mounted | Formation::Dismounted)) => {
                (troops.arm, troops.dismounted) = (Arm::Cavalry, *it == Formation::Dismounted)
            }
            Some(&it @ (Formation::Limbered | Formation::Unlimbered)) => {
                (troops.arm, troops.formation) =
                    (if troops.arm.is_artillery() { troops.arm } else { Arm::Artillery }, Some(it));
            }
            formation => troops.formation = formation.copied().or(troops.formation),
        }
        troops.seasoned |= tests.not.as_ref().is_some_and(|not| not.first == [First::Time]);
        troops.neighbours.extend(tests.near.first().map(|near| {
            neighbour(
                near.who,
                if near.within < Inches(0.5) { Inches::ZERO } else { (near.within * 0.5).min(Inches(3.0)) },
                &near.is,
            )
        }));
        self.arrange_ground(side, tests);
        tests.any.first().into_iter().for_each(|group| self.arrange(side, group));
    }

    fn arrange_ground(&mut self, side: Side, tests: &Tests) {
        // An attacker enters the ground that it fights in.
        let ground = tests.ground.first().or(tests.enters.first()).copied();
        if side == Side::Attacker {
            self.attackers_ground = ground.unwrap_or(self.attackers_ground);
            self.troops[side].formation =
                if tests.flanked == Some(true) { Some(Formation::Column) } else { self.troops[side].formation };
            return;
        }
        let shelter = [(tests.fortified, TerrainKind::Breastworks), (tests.cover, TerrainKind::Wood)]
            .into_iter()
            .find(|(wanted, _)| *wanted == Some(true));
        let kind = ground.filter(|&it| it != GroundKind::Open).and_then(terrain_of).or(shelter.map(|(_, kind)| kind));
        self.ground = kind.map_or(self.ground, DuelGround::Terrain);
        self.in_the_flank = tests.flanked.unwrap_or(self.in_the_flank);
    }
}

fn neighbour(who: Who, gap: Inches, is: &Tests) -> Neighbour {
    let usual = Neighbour::new(who, gap);
    Neighbour {
        arm: is.arm.first().copied().unwrap_or(usual.arm),
        quality: is.quality.first().copied().unwrap_or(usual.quality),
        spent: is.state.first() == Some(&State::Spent),
        rating: is.rating.unwrap_or(usual.rating).min(6),
        tags: is.tag.first().cloned().into_iter().collect(),
        ..usual
    }
}
