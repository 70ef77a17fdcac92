//! A feature of the map as its file has it, and what all the kinds have in common.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::RoadStyle;
use crate::engine::{
    geometry::Point,
    rules::{Bearing, Inches},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Terrain {
    Wood {
        id: String,
        name: Option<String>,
        smooth: Option<bool>,
        outline: Vec<Point>,
    },
    Field {
        id: String,
        name: Option<String>,
        smooth: Option<bool>,
        outline: Vec<Point>,
    },
    Town {
        id: String,
        name: Option<String>,
        smooth: Option<bool>,
        outline: Vec<Point>,
    },
    Fort {
        id: String,
        name: Option<String>,
        smooth: Option<bool>,
        outline: Vec<Point>,
    },
    Slope {
        id: String,
        name: Option<String>,
        smooth: Option<bool>,
        downhill: Option<Bearing>,
        outline: Vec<Point>,
    },
    River {
        id: String,
        name: Option<String>,
        smooth: Option<bool>,
        width: Inches,
        min_fords: Option<u16>,
        fordable: Option<bool>,
        line: Vec<Point>,
    },
    Road {
        id: String,
        name: Option<String>,
        smooth: Option<bool>,
        style: Option<RoadStyle>,
        line: Vec<Point>,
    },
    Bridge {
        id: String,
        name: Option<String>,
        at: Point,
    },
    Ford {
        id: String,
        name: Option<String>,
        at: Point,
    },
    Breastworks {
        id: String,
        name: Option<String>,
        facing: Bearing,
        line: Vec<Point>,
    },
    Trenches {
        id: String,
        name: Option<String>,
        facing: Bearing,
        line: Vec<Point>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, Serialize, Deserialize)]
pub enum TerrainKind {
    Wood,
    Field,
    Slope,
    Town,
    Fort,
    River,
    Road,
    Bridge,
    Ford,
    Breastworks,
    Trenches,
}

/// What a feature's points make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureShape {
    Spot,
    Line,
    Outline,
}

impl FeatureShape {
    pub fn fewest_points(self) -> usize {
        match self {
            Self::Spot => 1,
            Self::Line => 2,
            Self::Outline => 3,
        }
    }
}

impl TerrainKind {
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn figure(self) -> FeatureShape {
        match self {
            Self::Wood | Self::Field | Self::Slope | Self::Town | Self::Fort => FeatureShape::Outline,
            Self::River | Self::Road | Self::Breastworks | Self::Trenches => FeatureShape::Line,
            Self::Bridge | Self::Ford => FeatureShape::Spot,
        }
    }
}

/// Matches any kind, binding the fields that all of them have.
macro_rules! any_kind {
    ($($field:ident),*) => {
        Self::Wood { $($field),*, .. }
            | Self::Field { $($field),*, .. }
            | Self::Town { $($field),*, .. }
            | Self::Fort { $($field),*, .. }
            | Self::Slope { $($field),*, .. }
            | Self::River { $($field),*, .. }
            | Self::Road { $($field),*, .. }
            | Self::Bridge { $($field),*, .. }
            | Self::Ford { $($field),*, .. }
            | Self::Breastworks { $($field),*, .. }
            | Self::Trenches { $($field),*, .. }
    };
}

/// A pattern for the `smooth` of any kind that has one.
macro_rules! smoothable {
    ($smooth:pat) => {
        Terrain::Wood { smooth: $smooth, .. }
            | Terrain::Field { smooth: $smooth, .. }
            | Terrain::Town { smooth: $smooth, .. }
            | Terrain::Fort { smooth: $smooth, .. }
            | Terrain::Slope { smooth: $smooth, .. }
            | Terrain::River { smooth: $smooth, .. }
            | Terrain::Road { smooth: $smooth, .. }
    };
}

impl Terrain {
    /// What nature makes is smooth, and what is built or fenced has corners. Works face north, and a river is an
    /// inch wide.
    pub fn new(kind: TerrainKind, id: String, points: Vec<Point>) -> Self {
        let (name, smooth, facing) = (None, Some(true), Bearing::default());
        let at = points.first().copied().unwrap_or_default();
        match kind {
            TerrainKind::Wood => Self::Wood { id, name, smooth, outline: points },
            TerrainKind::Field => Self::Field { id, name, smooth: None, outline: points },
            TerrainKind::Slope => Self::Slope { id, name, smooth, downhill: None, outline: points },
            TerrainKind::Town => Self::Town { id, name, smooth, outline: points },
            TerrainKind::Fort => Self::Fort { id, name, smooth: None, outline: points },
            TerrainKind::River => {
                Self::River { id, name, smooth, width: Inches(1.0), min_fords: None, fordable: None, line: points }
            }
            TerrainKind::Road => Self::Road { id, name, smooth, style: None, line: points },
            TerrainKind::Bridge => Self::Bridge { id, name, at },
            TerrainKind::Ford => Self::Ford { id, name, at },
            TerrainKind::Breastworks => Self::Breastworks { id, name, facing, line: points },
            TerrainKind::Trenches => Self::Trenches { id, name, facing, line: points },
        }
    }

    pub fn kind(&self) -> TerrainKind {
        match self {
            Self::Wood { .. } => TerrainKind::Wood,
            Self::Field { .. } => TerrainKind::Field,
            Self::Town { .. } => TerrainKind::Town,
            Self::Fort { .. } => TerrainKind::Fort,
            Self::Slope { .. } => TerrainKind::Slope,
            Self::River { .. } => TerrainKind::River,
            Self::Road { .. } => TerrainKind::Road,
            Self::Bridge { .. } => TerrainKind::Bridge,
            Self::Ford { .. } => TerrainKind::Ford,
            Self::Breastworks { .. } => TerrainKind::Breastworks,
            Self::Trenches { .. } => TerrainKind::Trenches,
        }
    }

    /// The feature's id, and its name if it has one.
    pub fn label(&self) -> (&str, Option<&str>) {
        let (any_kind!(id, name)) = self;
        (id, name.as_deref())
    }

    pub fn label_mut(&mut self) -> (&mut String, &mut Option<String>) {
        let (any_kind!(id, name)) = self;
        (id, name)
    }

    pub fn points(&self) -> &[Point] {
        match self {
            Self::Bridge { at, .. } | Self::Ford { at, .. } => std::slice::from_ref(at),
            Self::Wood { outline, .. }
            | Self::Field { outline, .. }
            | Self::Town { outline, .. }
            | Self::Fort { outline, .. }
            | Self::Slope { outline, .. } => outline,
            Self::River { line, .. }
            | Self::Road { line, .. }
            | Self::Breastworks { line, .. }
            | Self::Trenches { line, .. } => line,
        }
    }

    pub fn set_points(&mut self, points: Vec<Point>) {
        match self {
            Self::Bridge { at, .. } | Self::Ford { at, .. } => *at = points.first().copied().unwrap_or(*at),
            Self::Wood { outline, .. }
            | Self::Field { outline, .. }
            | Self::Town { outline, .. }
            | Self::Fort { outline, .. }
            | Self::Slope { outline, .. } => *outline = points,
            Self::River { line, .. }
            | Self::Road { line, .. }
            | Self::Breastworks { line, .. }
            | Self::Trenches { line, .. } => *line = points,
        }
    }

    pub fn is_smooth(&self) -> bool {
        matches!(self, smoothable!(Some(true)))
    }

    /// None for a kind that is never smoothed.
    pub fn smooth_mut(&mut self) -> Option<&mut Option<bool>> {
        if let smoothable!(smooth) = self { Some(smooth) } else { None }
    }

    /// The way that works face, or a slope falls.
    pub fn bearing_mut(&mut self) -> Option<&mut Bearing> {
        match self {
            Self::Breastworks { facing, .. } | Self::Trenches { facing, .. } => Some(facing),
            Self::Slope { downhill, .. } => downhill.as_mut(),
            _ => None,
        }
    }
}
