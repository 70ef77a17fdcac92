//! A film's tables as pictures to be laid on a frame: the map's tiles, and a sprite for each figure.

use std::{collections::HashMap, sync::Arc, time::Duration};

use bevy::math::{DAffine2, IRect, IVec2};

use super::raster::{Item, Texture};
use crate::{
    engine::geometry::{Bounds, Point},
    film::projection::{Projector, StagePosition},
    render::{
        paint::{Ghosts, Map, MapPainter, PlaceNames},
        table::{Stage, TableCamera, TextureKey, painted_sprite, texture_key},
    },
};

const TILE_PIXELS: u32 = 256;
/// A quarter of a megabyte each.
const SPARE_TILES: usize = 120;
const SPARE_SPRITES: usize = 200;
const FADING: Duration = Duration::from_millis(450);
/// How far a tile is stretched before one of another scale is painted, and how far it is shrunk.
const STRETCH: f64 = 2.2;
const SHRINK: f64 = 1.2;

#[derive(Default)]
pub struct TablePainter {
    tables: Vec<Table>,
    painter: MapPainter,
    names: Option<PlaceNames>,
    /// By the bits of their pixels an inch, their place and their fingerprint.
    tiles: Recent<(u64, IVec2, u64), Option<Arc<Texture>>>,
    sprites: Recent<TextureKey, Option<(Arc<Texture>, Bounds)>>,
    /// The pixels an inch of the tiles that were last laid.
    scale: f64,
}

struct Table {
    stage: Stage,
    camera: TableCamera,
    position: StagePosition,
    /// With the stage's revision that it was drawn from.
    map: Option<(Map, u64)>,
    /// The map as it was before a find, and when that was.
    fading: Option<(Map, Duration)>,
}

/// Keeps what was used last.
struct Recent<K, V> {
    entries: HashMap<K, (V, u64)>,
    frame: u64,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { entries: HashMap::new(), frame: 0 }
    }
}

impl<K: Eq + std::hash::Hash, V: Clone> Recent<K, V> {
    fn get(&mut self, key: K, make: impl FnOnce(&K) -> V) -> V {
        let entry = self.entries.entry(key).or_insert_with_key(|key| (make(key), 0));
        entry.1 = self.frame;
        entry.0.clone()
    }

    fn end_frame(&mut self, spare: usize) {
        let mut older: Vec<_> = self.entries.values().map(|it| it.1).filter(|&used| used < self.frame).collect();
        older.sort_unstable_by(|a, b| b.cmp(a));
        older.get(spare).into_iter().for_each(|too_old| self.entries.retain(|_, it| it.1 > *too_old));
        self.frame += 1;
    }
}

impl TablePainter {
    pub fn all(&self) -> impl Iterator<Item = (&Stage, &TableCamera)> {
        self.tables.iter().map(|table| (&table.stage, &table.camera))
    }

    pub fn is_settled(&self) -> bool {
        self.tables.iter().all(|table| table.fading.is_none())
    }

    pub fn items(&mut self, projector: &Projector) -> Vec<Item> {
        let (panes, mut tables) = (&projector.film.at(projector.time).shot.panes, std::mem::take(&mut self.tables));
        tables.truncate(panes.len());
        for pane in &panes[tables.len()..] {
            let (stage, camera) =
                (Stage::new(pane.strip.bare()), TableCamera::new(Map::sheet_of(&projector.film.setting)));
            tables.push(Table { stage, camera, position: StagePosition::start_of(pane), map: None, fading: None });
        }
        let mut items = Vec::new();
        for (slot, table) in tables.iter_mut().enumerate() {
            let cuts = table.stage.cuts();
            projector
                .pose(slot, &mut table.stage, &mut table.position)
                .into_iter()
                .for_each(|aim| aim.apply(&mut table.camera));
            // After a cut the old map may hold another seat's secret, so it goes at once.
            if table.stage.cuts() != cuts {
                (table.map, table.fading) = (None, None);
            }
            self.lay_map(table, projector.time, &mut items);
            self.lay_sprites(table, &mut items);
        }
        self.tables = tables;
        self.tiles.end_frame(SPARE_TILES);
        self.sprites.end_frame(SPARE_SPRITES);
        items
    }

    fn lay_map(&mut self, table: &mut Table, time: Duration, items: &mut Vec<Item>) {
        table.fading.take_if(|(_, since)| time.saturating_sub(*since) >= FADING);
        if table.map.as_ref().is_none_or(|it| it.1 != table.stage.revision()) {
            let new = self.painter.map(table.stage.view());
            let differs = |old: &(Map, u64)| old.0.fingerprint(new.sheet) != new.fingerprint(new.sheet);
            table.fading = table.map.take().filter(differs).map(|(old, _)| (old, time)).or(table.fading.take());
            table.map = Some((new, table.stage.revision()));
        }
        let (Some((map, _)), camera) = (&table.map, &table.camera) else { return };
        self.scale = self.scale_for(camera);
        let (scale, side) = (self.scale, f64::from(TILE_PIXELS) / self.scale);
        let [first, last] = [camera.seen().min.max(map.sheet.min), camera.seen().max.min(map.sheet.max)]
            .map(|at| (at / side).floor().as_ivec2());
        // At their own scale, tiles lie on whole pixels and are simply copied.
        let origin = pixel(camera, Point::ZERO);
        let stretch = camera.pixels_per_inch() / scale;
        let (origin, stretch) = if (stretch - 1.0).abs() < 1e-6 { (origin.round(), 1.0) } else { (origin, stretch) };
        for place in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            let bounds = Bounds { min: place.as_dvec2() * side, max: (place + 1).as_dvec2() * side };
            let corner = origin + Point::new(place.x.into(), (-place.y - 1).into()) * f64::from(TILE_PIXELS) * stretch;
            let placement = DAffine2::from_scale_angle_translation(Point::splat(stretch), 0.0, corner);
            let old = table.fading.as_ref().filter(|(old, _)| old.fingerprint(bounds) != map.fingerprint(bounds));
            let opacity = old.map_or(1.0, |(_, since)| time.saturating_sub(*since).div_duration_f32(FADING));
            for (map, opacity) in old.map(|(old, _)| (old, 1.0)).into_iter().chain([(map, opacity)]) {
                let paint =
                    |_: &_| map.paint(bounds, scale, [TILE_PIXELS; 2]).map(|it| Arc::new(Texture::of_pixmap(&it)));
                let tile = self.tiles.get((scale.to_bits(), place, map.fingerprint(bounds)), paint);
                items.extend(tile.map(|tile| Item::of_tile(tile, placement, opacity, clip(camera))));
            }
        }
    }

    /// A map cannot be repainted for every frame of a zoom, so tiles of a nearby scale stand in.
    fn scale_for(&self, camera: &TableCamera) -> f64 {
        let now = camera.pixels_per_inch();
        let will_do = |scale: &f64| (now / STRETCH..=now * SHRINK).contains(scale);
        let kept = Some(self.scale).filter(|scale| (now / STRETCH..=now * 2.0).contains(scale));
        camera.bound_for().filter(will_do).or(kept).unwrap_or(now.log2().floor().exp2())
    }

    fn lay_sprites(&mut self, Table { stage, camera, .. }: &Table, items: &mut Vec<Item>) {
        let names = self.names.get_or_insert_with(|| PlaceNames::of(stage.view().setting()));
        let to_pixels = DAffine2::from_scale_angle_translation(
            Point::new(1.0, -1.0) * camera.pixels_per_inch(),
            0.0,
            pixel(camera, Point::ZERO),
        );
        for figure in stage.scene(camera).figures(&Ghosts::default(), names) {
            // Nothing is painted for a figure that is far out of the picture.
            if !camera.seen().grown(12.0 * figure.scale.max_element().max(1.0)).meets(Bounds::of([figure.at])) {
                continue;
            }
            let paint =
                |key: &_| painted_sprite(key).map(|(pixmap, bounds)| (Arc::new(Texture::of_pixmap(&pixmap)), bounds));
            let Some((texture, bounds)) = self.sprites.get(texture_key(&figure, camera), paint) else { continue };
            let texel = bounds.size() / texture.size() * Point::new(1.0, -1.0);
            let own = DAffine2::from_scale_angle_translation(texel, 0.0, bounds.min.with_y(bounds.max.y));
            let placement =
                to_pixels * DAffine2::from_scale_angle_translation(figure.scale, figure.angle, figure.at) * own;
            items.push(Item::of_sprite(texture, placement, figure.opacity, clip(camera)));
        }
    }
}

fn pixel(camera: &TableCamera, at: Point) -> Point {
    camera.to_screen(at) * camera.pixels_per_point()
}

fn clip(camera: &TableCamera) -> IRect {
    let [min, max] =
        [camera.frame().min, camera.frame().max].map(|corner| (corner * camera.pixels_per_point()).round().as_ivec2());
    IRect { min, max }
}
