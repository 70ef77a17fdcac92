//! Stretches of a route, and their algebra.

/// A place on a route: the index of a leg, plus the share of it that is done.
pub type Along = f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub from: Along,
    pub to: Along,
}

impl Span {
    pub fn middle(self) -> Along {
        f64::midpoint(self.from, self.to)
    }
}

/// Stretches in order, none meeting another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spans(Vec<Span>);

/// Anything shorter is a trace of rounding.
const HAIR: Along = 1e-9;

impl Spans {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Span> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The stretch that holds this place, ends included.
    pub fn around(&self, place: Along) -> Option<Span> {
        self.iter().find(|span| (span.from..=span.to).contains(&place))
    }

    pub fn holds(&self, place: Along) -> bool {
        self.around(place).is_some()
    }

    /// The first covered place from `start` on.
    pub fn first_from(&self, start: Along) -> Option<Along> {
        self.iter().find(|span| span.to > start + HAIR).map(|span| span.from.max(start))
    }

    pub fn or(&self, other: &Self) -> Self {
        if self.is_empty() {
            return other.clone();
        }
        self.iter().chain(other.iter()).collect()
    }

    pub fn and(&self, other: &Self) -> Self {
        let shared = |a: Span| other.iter().map(move |b| Span { from: a.from.max(b.from), to: a.to.min(b.to) });
        self.iter().flat_map(shared).collect()
    }

    pub fn minus(&self, other: &Self) -> Self {
        if other.is_empty() {
            return self.clone();
        }
        let starts = [f64::NEG_INFINITY].into_iter().chain(other.iter().map(|span| span.to));
        let ends = other.iter().map(|span| span.from).chain([f64::INFINITY]);
        self.and(&starts.zip(ends).map(|(from, to)| Span { from, to }).collect())
    }

    /// Their total length.
    pub fn total(&self) -> Along {
        self.iter().map(|span| span.to - span.from).sum()
    }
}

impl FromIterator<Span> for Spans {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        let mut spans: Vec<_> = spans.into_iter().filter(|span| span.to - span.from > HAIR).collect();
        spans.sort_by(|a, b| a.from.total_cmp(&b.from));
        spans.dedup_by(|next, kept| {
            let meets = next.from <= kept.to + HAIR;
            if meets {
                kept.to = kept.to.max(next.to);
            }
            meets
        });
        Self(spans)
    }
}

impl FromIterator<Spans> for Spans {
    fn from_iter<I: IntoIterator<Item = Spans>>(sets: I) -> Self {
        sets.into_iter().flat_map(|set| set.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(ends: &[(f64, f64)]) -> Spans {
        ends.iter().map(|&(from, to)| Span { from, to }).collect()
    }

    #[test]
    fn stretches_merge_meet_and_subtract() {
        let ground = spans(&[(4.0, 6.0), (0.0, 2.0), (2.0, 3.0)]);
        let road = spans(&[(1.0, 5.0)]);
        assert_eq!(ground, spans(&[(0.0, 3.0), (4.0, 6.0)]));
        assert_eq!(ground.and(&road), spans(&[(1.0, 3.0), (4.0, 5.0)]));
        assert_eq!(ground.minus(&road), spans(&[(0.0, 1.0), (5.0, 6.0)]));
        assert_eq!(ground.first_from(3.0), Some(4.0));
    }
}
