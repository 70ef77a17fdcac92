//! Answers that are dear to work out, shared between threads.

use std::{
    fmt,
    hash::Hash,
    sync::{PoisonError, RwLock},
};

use bevy::platform::collections::HashMap;

/// Each answer must hang on its key alone, so that nothing depends on who asked first. It forgets them all once it has `MOST`.
pub struct Memo<K, V, const MOST: usize>(RwLock<HashMap<K, V>>);

impl<K: Eq + Hash, V: Clone, const MOST: usize> Memo<K, V, MOST> {
    pub fn get_or(&self, key: K, work_out: impl FnOnce(&K) -> V) -> V {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known.clone();
        }
        let answer = work_out(&key);
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if all.len() >= MOST {
            all.clear();
        }
        all.entry(key).or_insert(answer).clone()
    }
}

impl<K, V, const MOST: usize> Default for Memo<K, V, MOST> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

/// A memo is no part of what its owner is: a copy starts empty, and any two are equal.
impl<K, V, const MOST: usize> Clone for Memo<K, V, MOST> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<K, V, const MOST: usize> PartialEq for Memo<K, V, MOST> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<K, V, const MOST: usize> fmt::Debug for Memo<K, V, MOST> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}
