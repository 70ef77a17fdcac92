//! Where a clause or a unit's tags take a list, a single item does for a list of one.

use super::tokens::{Token, TokenKind, tokens};
use crate::engine::rules::clause::vocabulary::takes_a_list;

/// A text with brackets put round each such item.
pub struct Bracketed {
    pub text: String,
    /// Where each bracket was put, in order.
    added: Vec<usize>,
}

/// A pair of brackets that is open, or the whole file.
#[derive(Default)]
struct Level {
    has_field: bool,
    /// The value of its present field has been given an opening bracket.
    is_bracketing: bool,
}

impl Bracketed {
    pub fn unchanged(text: String) -> Self {
        Self { text, added: Vec::new() }
    }

    /// The fields must be in lower case already.
    pub fn new(plain: String) -> Self {
        let (mut fields, mut levels) = (Vec::new(), vec![Level::default()]);
        let (mut edits, mut wants_a_list, mut last_end) = (Vec::new(), false, 0);
        for Token { kind, range } in tokens(&plain) {
            let Some(level) = levels.last_mut() else { break };
            if std::mem::take(&mut wants_a_list) && !plain[range.clone()].starts_with(['[', ',', ')']) {
                level.is_bracketing = true;
                edits.push((range.start, '['));
            }
            match kind {
                TokenKind::Open => levels.push(Level::default()),
                TokenKind::Field if !level.has_field => {
                    fields.push(&plain[range.clone()]);
                    (level.has_field, wants_a_list) = (true, takes_a_list(&fields));
                }
                TokenKind::Comma | TokenKind::Close => {
                    let Level { has_field, is_bracketing } = std::mem::take(level);
                    fields.truncate(fields.len() - usize::from(has_field));
                    edits.extend(is_bracketing.then_some((last_end, ']')));
                    levels.truncate(levels.len() - usize::from(kind == TokenKind::Close));
                }
                _ => {}
            }
            last_end = range.end;
        }
        let (mut text, mut added, mut copied) = (String::new(), Vec::new(), 0);
        for (offset, bracket) in edits {
            text += &plain[std::mem::replace(&mut copied, offset)..offset];
            added.push(text.len());
            text.push(bracket);
        }
        Self { text: text + &plain[copied..], added }
    }

    /// Where an offset of this text is in the one that it was made from.
    pub fn original_offset(&self, offset: usize) -> usize {
        offset - self.added.partition_point(|&added| added < offset)
    }
}
