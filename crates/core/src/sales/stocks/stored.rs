//! A stock's stored definition. `docs/internals/storage.md` says how to add to it.

use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize};

use super::order_secret::OrderSecret;
use super::seats::Hall;
use super::{Row, Rules, Settings};
use crate::base::{Error, Id, Person, PersonFormat, Result, Segment, SpellingRule};
use crate::resource::Scope;
use crate::storage::Env;

/// A stock is laid out so that all its holds, up to this many, can lapse within a second.
const LAPSES_MAX: u64 = 10_000;

/// Orders that meet at a row are billed for each try, and DynamoDB may put several of a hall's keys
/// on one host. An order cannot leave the key that lists it, so that host must not fill up.
const RUSH_HEADROOM: u64 = 5;

/// Beyond this a sum costs more reads than a rush gains, since that spreads over at most 512 rows.
const RUSH_MAX: u64 = 20_000;

/// Enough for 20,000 transactions a second.
const HASHED_PARTITIONS_MIN: u32 = 40;

/// An item that was never written holds what the definition gives it, so creating a stock writes no
/// bucket and no seat.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stock {
    /// As they were at creation. What has changed since is in the state.
    #[serde(deserialize_with = "of_any_format")]
    pub settings: Settings,
    #[serde(default)]
    pub spelling: SpellingRule,
    /// A copy of the tables' own.
    #[serde(default)]
    pub order_secret: OrderSecret,
    #[serde(rename = "sizing")]
    pub layout: Layout,
    /// Zero in formats 1 and 2.
    #[serde(default)]
    hashed_partitions: u32,
    /// With `plan_from`, the stock that first owned its seats. `settings` has a copy of those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Scope>,
    /// Of its draw. It is secret until that has been made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    #[serde(skip)]
    hall: OnceLock<Hall>,
}

/// Formats 1 and 2 leave `wait_for_returns` out where it is false.
fn of_any_format<'de, D: Deserializer<'de>>(stored: D) -> Result<Settings, D::Error> {
    let mut settings = Settings::deserialize(stored)?;
    if let Some(fair) = settings.fair.as_mut().filter(|fair| fair.is_wait_implied) {
        fair.wait_for_returns = false;
    }
    Ok(settings)
}

impl Stock {
    // The areas that its units can be in.
    pub(super) const BUCKETS: &str = "buckets";
    pub(super) const SEATS: &str = "seats";

    pub(super) fn new(
        env: &Env,
        settings: Settings,
        plan: Option<Scope>,
        spelling: SpellingRule,
        order_secret: OrderSecret,
    ) -> Self {
        let has_draw = settings.fair.is_some_and(|fair| fair.entries_from.is_some());
        let seed = has_draw.then(|| hex::encode(env.random_bytes::<32>()));
        Self {
            layout: Layout::new(settings.peak_per_second),
            hashed_partitions: HASHED_PARTITIONS_MIN,
            plan,
            settings,
            spelling,
            order_secret,
            seed,
            hall: OnceLock::new(),
        }
    }

    /// Lays it out for the writes that its peak can lead to, if those are more than one a request.
    pub(super) fn with_room_for_bursts(mut self) -> Self {
        let Settings { quantity, peak_per_second: peak, .. } = self.settings;
        let units = quantity.unwrap_or_else(|| self.hall().seat_count() as u64);
        // Holds that were placed over minutes can lapse in one moment.
        let lapses = (peak * self.settings.hold_seconds.unwrap_or(0)).min(LAPSES_MAX);
        let rush = if self.has_rows() { (peak * RUSH_HEADROOM).min(RUSH_MAX) } else { 0 };
        self.layout = Layout::new(peak.max(lapses.max(rush).min(units)));
        self
    }

    /// Of keys and buyers' allowances. They are found by a digest and can never move, but nothing
    /// sums them, so they are spread widely from the start in case the peak is raised.
    pub fn hashed_partitions(&self) -> u32 {
        self.hashed_partitions.max(self.layout.partitions)
    }

    /// Its rules, with the `buyer_format` that its limits are kept under.
    pub(super) fn rules(&self) -> Rules {
        let buyer_format = self.spelling.in_force(self.settings.buyer_format);
        Rules { buyer_format, ..self.settings.rules.clone() }
    }

    /// Whether `asked` repeats the request that created it, under the defaults that this had.
    pub(super) fn was_made_by(&self, asked: &Settings) -> bool {
        let mut asked = asked.clone();
        if self.spelling.in_force(asked.buyer_format) == self.rules().buyer_format {
            asked.buyer_format = self.settings.buyer_format;
        }
        if let Some((asked, own)) = asked.fair.as_mut().zip(self.settings.fair)
            && asked.is_wait_implied
            && own.is_wait_implied
        {
            asked.wait_for_returns = own.wait_for_returns;
        }
        asked == self.settings
    }

    pub fn area_of_units(&self) -> &'static str {
        if self.is_seated() { Self::SEATS } else { Self::BUCKETS }
    }

    pub fn is_seated(&self) -> bool {
        self.settings.seats.is_some() || self.has_rows()
    }

    pub fn has_rows(&self) -> bool {
        self.settings.rows.is_some()
    }

    pub fn rows(&self) -> &[Row] {
        self.settings.rows.as_deref().unwrap_or_default()
    }

    pub fn has_section(&self, section: &Segment) -> bool {
        !self.hall().rows_in(section).is_empty()
    }

    pub fn hall(&self) -> &Hall {
        let listed = self.settings.seats.as_deref().unwrap_or_default();
        self.hall.get_or_init(|| Hall::new(listed, self.rows()))
    }

    pub fn seat_at(&self, position: usize) -> Id {
        if let Some(listed) = &self.settings.seats {
            return listed[position].clone();
        }
        let row = self.hall().row_at(position);
        let seat = self.rows()[row].seat(position - self.hall().span_of(row).start);
        seat.expect("every seat's name was checked when the stock was created")
    }

    pub fn is_waiting_list(&self) -> bool {
        self.settings.fair.is_some_and(|fair| fair.waiting_list)
    }

    pub fn has_draw(&self) -> bool {
        self.seed.is_some()
    }

    /// The one spelling of all that it takes for `buyer`.
    pub fn canonical(&self, buyer: &Person) -> Result<Person> {
        let Rules { buyer_format, phone_region, .. } = &self.settings.rules;
        let spelled = self.spelling.canonical(*buyer_format, buyer, phone_region.as_deref());
        spelled.map_err(|cause| Error::invalid("buyer", cause))
    }

    /// Whether the ids of `buyer`'s orders may start with different digests.
    pub fn scatters(&self, buyer: &Person) -> bool {
        let is_dialled = self.settings.phone_region.is_some()
            && self.canonical(buyer).is_ok_and(|it| it.as_str().starts_with('+'));
        let folds = self.rules().buyer_format != PersonFormat::Text;
        is_dialled || (folds && self.order_secret.is_empty())
    }

    /// The digest under which `buyer`'s limits are kept, unless their orders' ids start with it.
    pub fn spelling_of(&self, buyer: &Person) -> Result<Option<String>> {
        let spelled = self.canonical(buyer)?;
        let is_in_id = spelled == self.order_secret.spelling_in_ids(buyer);
        Ok((!is_in_id).then(|| self.order_secret.digest(&[spelled.as_str()])))
    }
}

/// How widely a stock is spread. It affects throughput and cost, never correctness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// Of each sort of item: buckets or seats, orders, holds and so on.
    #[serde(rename = "lanes")]
    pub partitions: u32,
}

impl Layout {
    /// A partition takes 500 transactions a second and one item about 50, so a partition holds many
    /// buckets. Sixteen are read for one read unit.
    pub const BUCKETS_PER_PARTITION: u32 = 16;

    pub fn new(peak_per_second: u64) -> Self {
        Self { partitions: peak_per_second.div_ceil(250).clamp(1, 256) as u32 }
    }

    /// Units that come back go to the first few partitions, so that reading those shows whether any have.
    pub(super) fn return_partitions(self) -> u32 {
        self.partitions.div_ceil(8)
    }

    pub fn buckets(self) -> u32 {
        self.partitions * Self::BUCKETS_PER_PARTITION
    }
}
