//! The tables and keys that shortcuts serve: the strings `pk` and `sk`, and no index.

use std::borrow::Cow;
use std::collections::HashMap;

use dynoxide::DynoxideError;
use dynoxide::storage::Storage;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const PK_BYTES_MAX: usize = 2_048;
const SK_BYTES_MAX: usize = 1_024;

pub(super) enum Miss {
    /// Nothing has been changed.
    Declined,
    Refused(DynoxideError),
}

pub(super) type Outcome<T> = Result<T, Miss>;

impl From<serde_json::Error> for Miss {
    fn from(_: serde_json::Error) -> Self {
        Self::Declined
    }
}

impl From<rusqlite::Error> for Miss {
    fn from(error: rusqlite::Error) -> Self {
        Self::Refused(error.into())
    }
}

pub(super) fn only_if(is_plain: bool) -> Outcome<()> {
    is_plain.then_some(()).ok_or(Miss::Declined)
}

/// Those that have been found to suit, and whether each has a stream.
#[derive(Default)]
pub(super) struct Tables(HashMap<String, bool>);

impl Tables {
    pub fn readable(&mut self, storage: &Storage, name: &str) -> Outcome<()> {
        self.has_stream(storage, name).map(drop)
    }

    pub fn writable(&mut self, storage: &Storage, name: &str) -> Outcome<()> {
        only_if(!self.has_stream(storage, name)?)
    }

    fn has_stream(&mut self, storage: &Storage, name: &str) -> Outcome<bool> {
        if let Some(has_stream) = self.0.get(name) {
            return Ok(*has_stream);
        }
        let table = storage.get_table_metadata(name).map_err(Miss::Refused)?;
        let table = table.ok_or(Miss::Declined)?;
        let pair = |field: &str, [pk, sk]: [&str; 2]| json!([{"AttributeName": "pk", field: pk}, {"AttributeName": "sk", field: sk}]);
        let is = |stored: &str, it| serde_json::from_str(stored).is_ok_and(|s: Value| s == it);
        only_if(is(&table.key_schema, pair("KeyType", ["HASH", "RANGE"])))?;
        only_if(is(&table.attribute_definitions, pair("AttributeType", ["S", "S"])))?;
        let indexes = table.gsi_definitions.or(table.lsi_definitions);
        only_if(indexes.or(table.vector_index_definitions).is_none())?;
        self.0.insert(name.to_owned(), table.stream_enabled);
        Ok(table.stream_enabled)
    }
}

#[derive(Deserialize, Serialize, PartialEq, Eq, Hash)]
pub(super) enum Text<'a> {
    S(#[serde(borrow)] Cow<'a, str>),
}

impl<'a> Text<'a> {
    pub fn as_pk(&self) -> Outcome<String> {
        self.in_column(PK_BYTES_MAX)
    }

    pub fn as_sk(&self) -> Outcome<String> {
        self.in_column(SK_BYTES_MAX)
    }

    pub fn of_column(column: &'a str) -> Self {
        Self::S(column.strip_prefix("S:").unwrap_or(column).into())
    }

    fn in_column(&self, bytes_max: usize) -> Outcome<String> {
        let Self::S(text) = self;
        only_if((1..=bytes_max).contains(&text.len()))?;
        Ok(["S:", text].concat())
    }
}

#[derive(Deserialize, Serialize, PartialEq, Eq, Hash)]
#[serde(deny_unknown_fields)]
pub(super) struct Key<'a> {
    #[serde(borrow)]
    pub pk: Text<'a>,
    #[serde(borrow)]
    pub sk: Text<'a>,
}

impl Key<'_> {
    /// As its row has it.
    pub fn columns(&self) -> Outcome<(String, String)> {
        Ok((self.pk.as_pk()?, self.sk.as_sk()?))
    }
}
