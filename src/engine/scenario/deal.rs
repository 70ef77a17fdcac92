//! Dealing numbers to the markers.

use std::collections::BTreeMap;

use super::{AreaId, Battle, CrossingKind};
use crate::engine::rules::{Going, HIGHEST_NUMBER, Rules, Switch, draw};

/// The stream of the seed that only the deal draws on.
const STREAM: u64 = 0;
/// Whole deals to try before mending one card by card, which rare constraints need.
const REDEALS: usize = 500;
const SWAPS: usize = 20_000;

/// A set of numbers, and the markers that take its top cards.
struct MarkerPack {
    cards: Vec<u8>,
    markers: Vec<usize>,
}

/// What a deal must meet.
struct DealConstraints<'a> {
    battle: &'a Battle,
    rules: Rules,
    /// The markers that have a unit on their ground.
    occupied: Vec<usize>,
    /// The markers of each river, and how many of them must be fords.
    fords: Vec<(Vec<usize>, usize)>,
}

impl Battle {
    /// A number for each marker. With Variable Terrain off it is the same deal, for a script may turn it on.
    pub fn deal(&self, rules: &Rules, seed: u64) -> Vec<u8> {
        let setup = DealConstraints::of(self, rules);
        // `check` has tried seed 0, so it meets the constraints if any seed can.
        setup.deal(seed).or_else(|_| setup.deal(0)).unwrap_or_else(|best| best)
    }

    pub(super) fn can_be_dealt(&self, rules: &Rules) -> bool {
        DealConstraints::of(self, rules).deal(0).is_ok()
    }

    fn packs(&self) -> Vec<MarkerPack> {
        let mut takers: BTreeMap<Vec<u8>, Vec<usize>> = BTreeMap::new();
        for (index, marker) in self.scenario.markers.iter().enumerate() {
            let named = marker.number.map(|number| vec![number]).or_else(|| marker.one_of.clone());
            let mut cards: Vec<u8> = match named {
                Some(numbers) => numbers.into_iter().map(|number| number as u8).collect(),
                None => (1..=HIGHEST_NUMBER).collect(),
            };
            cards.sort_unstable();
            takers.entry(cards).or_default().push(index);
        }
        let mut packs = Vec::new();
        for (cards, markers) in takers {
            packs.extend(
                markers.chunks(cards.len()).map(|some| MarkerPack { cards: cards.clone(), markers: some.to_vec() }),
            );
        }
        packs
    }
}

impl<'a> DealConstraints<'a> {
    fn of(battle: &'a Battle, rules: &Rules) -> Self {
        let setting = &battle.setting;
        let markers = || 0..setting.markers.len();
        let is_occupied = |&index: &usize| {
            let site = &setting.markers[index];
            battle
                .listed_pieces
                .iter()
                .any(|listed_piece| battle.stands_on(listed_piece, site.region.collider(), site.area))
        };
        let wanted = |river: AreaId| {
            let placed = setting.crossings.iter().filter(|way| way.river == river && way.kind == CrossingKind::Ford);
            let fords = usize::from(setting.area(river).course.as_ref()?.min_fords).checked_sub(placed.count())?;
            Some((markers().filter(|&index| setting.markers[index].area == Some(river)).collect(), fords))
        };
        Self {
            battle,
            rules: if rules.variable_terrain.on {
                rules.clone()
            } else {
                rules.flipped(&Switch::VariableTerrain, true)
            },
            occupied: markers().filter(is_occupied).collect(),
            fords: (0..setting.areas.len()).map(AreaId).filter_map(wanted).collect(),
        }
    }

    fn unmet(&self, numbers: &[u8]) -> usize {
        let having = |markers: &[usize], going: Going| {
            let find = |index: usize| {
                self.rules.variable_terrain.find(self.battle.setting.markers[index].ground, numbers[index])
            };
            markers.iter().filter(|&&index| find(index).going == going).count()
        };
        let short = self.fords.iter().map(|(markers, wanted)| wanted.saturating_sub(having(markers, Going::Ford)));
        having(&self.occupied, Going::Impassable) + short.sum::<usize>()
    }

    /// A deal that meets the constraints, or else the nearest found.
    fn deal(&self, seed: u64) -> Result<Vec<u8>, Vec<u8>> {
        let mut counter = 0..;
        let mut pick = |choices| draw(seed, STREAM, counter.next().unwrap_or(0), choices);
        let (mut packs, mut numbers) = (self.battle.packs(), vec![0; self.battle.setting.markers.len()]);
        for _ in 0..REDEALS {
            for pack in &mut packs {
                for top in 0..pack.markers.len() {
                    pack.swap(top, top + pick(pack.cards.len() - top), &mut numbers);
                }
            }
            if self.unmet(&numbers) == 0 {
                return Ok(numbers);
            }
        }
        packs.retain(|pack| pack.cards.len() > 1);
        let mut unmet = self.unmet(&numbers);
        for _ in 0..SWAPS {
            let chosen = pick(packs.len());
            let Some(pack) = packs.get_mut(chosen) else { break };
            let (first, second) = (pick(pack.markers.len()), pick(pack.cards.len()));
            pack.swap(first, second, &mut numbers);
            match self.unmet(&numbers) {
                0 => return Ok(numbers),
                now if now <= unmet => unmet = now,
                _ => pack.swap(first, second, &mut numbers),
            }
        }
        Err(numbers)
    }
}

impl MarkerPack {
    fn swap(&mut self, first: usize, second: usize, numbers: &mut [u8]) {
        self.cards.swap(first, second);
        for place in [first, second] {
            if let Some(&marker) = self.markers.get(place) {
                numbers[marker] = self.cards[place];
            }
        }
    }
}
