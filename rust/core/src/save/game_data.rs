//! The game's own state in a slot.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::Bytes;
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_SAVE_VALUE_BYTES, MAX_SUMMARY_BYTES};

/// Charged for each value besides its key and bytes, so that tiny ones are bounded too.
const VALUE_OVERHEAD: usize = 64;

/// A clone is a cheap snapshot.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameData {
    pub summary: Option<Bytes>,
    /// The simulation's record. [`Self::is_same`] passes over it, since it changes with every tick.
    pub simulation: Option<Bytes>,
    values: Arc<BTreeMap<Arc<str>, Bytes>>,
    value_bytes: usize,
}

impl GameData {
    pub fn value(&self, key: &str) -> Option<&Bytes> {
        self.values.get(key)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = (&str, &Bytes)> {
        self.values.iter().map(|(key, value)| (key.as_ref(), value))
    }

    pub fn set_value(&mut self, key: &str, value: Option<Bytes>) -> Result<()> {
        Error::check_name("the key", key)?;
        if self.value(key) == value.as_ref() {
            return Ok(());
        }
        let size = |value: Option<&Bytes>| {
            value.map_or(0, |value| key.len() + value.len() + VALUE_OVERHEAD)
        };
        let total = self.value_bytes - size(self.value(key)) + size(value.as_ref());
        Error::check_size("the save values", total, MAX_SAVE_VALUE_BYTES)?;
        self.value_bytes = total;
        let values = Arc::make_mut(&mut self.values);
        match value {
            Some(value) => values.insert(key.into(), value),
            None => values.remove(key),
        };
        Ok(())
    }

    pub fn set_summary(&mut self, summary: Option<Bytes>) -> Result<()> {
        let size = summary.as_ref().map_or(0, |summary| summary.len());
        Error::check_size("the summary", size, MAX_SUMMARY_BYTES)?;
        self.summary = summary;
        Ok(())
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.summary == other.summary && self.values == other.values
    }
}
