//! A ballot as the API lists it, and as a row of an export.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use throng_core::polls::Rules;

use crate::sheet::{Column, guard, guard_after_semicolons, unguard};
use crate::terminal::Safe;

/// It borrows from its page or its row, since there may be a billion.
#[derive(Deserialize)]
pub struct Ballot<'a> {
    #[serde(borrow)]
    pub receipt: Text<'a>,
    /// With commas between them.
    #[serde(deserialize_with = "joined")]
    pub choices: Text<'a>,
    pub cast_at: Text<'a>,
    pub segment: Option<Text<'a>>,
    /// The reason.
    pub excluded: Option<Text<'a>>,
    pub sent_at: Option<Text<'a>>,
    pub network: Option<Text<'a>>,
}

/// Serde never borrows for a `Cow` that is inside another type.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

fn joined<'de, D: Deserializer<'de>>(from: D) -> Result<Text<'de>, D::Error> {
    struct Join;

    impl<'de> Visitor<'de> for Join {
        type Value = Text<'de>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of choices")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Text<'de>, A::Error> {
            let mut all = list.next_element()?.unwrap_or(Text("".into()));
            while let Some(next) = list.next_element::<Text>()? {
                all.0.to_mut().extend([",", &next]);
            }
            Ok(all)
        }
    }

    from.deserialize_seq(Join)
}

impl<'a> Ballot<'a> {
    pub const HEADER: [&'static str; 7] =
        ["receipt", "choices", "cast_at", "segment", "excluded", "sent_at", "network"];
    pub const COLUMNS: [Column; 7] = [
        Column::required(&["receipt"]),
        Column::required(&["choices"]),
        Column::required(&["cast_at"]),
        Column::required(&["segment"]),
        Column::required(&["excluded"]),
        Column::optional(&["sent_at"]),
        Column::optional(&["network"]),
    ];

    /// Those of a row that an export has. It has the last two only if its poll records them.
    pub fn exported<T>(cells: [T; 7], rules: &Rules) -> impl Iterator<Item = T> + use<T> {
        let kept = [true; 5].into_iter().chain([rules.records_sent_at(), rules.records_network()]);
        cells.into_iter().zip(kept).filter_map(|(cell, is_kept)| is_kept.then_some(cell))
    }

    pub fn to_cells(&self) -> [Cow<'_, str>; 7] {
        // The reason is the one free text. The digest covers only that there is one.
        let excluded = self.excluded.as_deref().map(|reason| {
            let reason = Safe(reason).to_string().replace(char::REPLACEMENT_CHARACTER, "?");
            if reason.is_empty() { "excluded".into() } else { guard_after_semicolons(&reason) }
        });
        let values: [&str; 7] = [
            &self.receipt,
            &self.choices,
            &self.cast_at,
            self.segment.as_deref().unwrap_or(""),
            "",
            self.sent_at.as_deref().unwrap_or(""),
            self.network.as_deref().unwrap_or(""),
        ];
        let mut cells = values.map(guard);
        if let Some(reason) = excluded {
            cells[4] = guard(&reason).into_owned().into();
        }
        cells
    }

    pub fn from_cells(
        [receipt, choices, cast_at, segment, excluded, sent_at, network]: [&'a str; 7],
    ) -> Self {
        let text = |cell: &'a str| Text(unguard(cell).into());
        let optional = |cell: &'a str| (!cell.is_empty()).then(|| text(cell));
        Self {
            receipt: text(receipt),
            choices: text(choices),
            cast_at: text(cast_at),
            segment: optional(segment),
            excluded: optional(excluded),
            sent_at: optional(sent_at),
            network: optional(network),
        }
    }
}
