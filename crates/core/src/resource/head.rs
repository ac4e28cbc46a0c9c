//! A resource's settings, as one environment last read them.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::cache::{Cache, Known};
use super::copy::{
    self, COPIES, DEFINITION, DefinitionRecord, FIRST_COPY, STATE, SUMMARY, StateRecord,
    SummaryRecord,
};
use super::watch::Watch;
use super::{Resource, Scope, Summary};
use crate::base::{Error, Id, Result, SingleFlight, Time, fingerprint};
use crate::storage::{CROWD_BUDGET, Call, Env, Item, Write};

/// How long an environment acts on settings without reading them again.
pub const HEAD_AGE_MAX: Duration = Duration::from_secs(1);

/// The epoch of a resource that nobody has set up.
const IMPLICIT_EPOCH: &str = "0";

/// The calls in a row that a new summary can take.
const SUMMARY_ROUND_TRIPS: u32 = 8;

pub(crate) struct Head<R: Resource> {
    pub scope: Scope,
    pub definition: Arc<R>,
    pub state: R::State,
    /// Rises with each change of state. Zero if nothing is stored.
    pub version: u64,
    /// When the read started: all of this was true at that moment or later.
    pub read_at: Time,
    /// How long the store took to answer that read.
    pub(super) round_trip: Duration,
    pub copy: u32,
    /// Whether that was the only copy.
    pub is_dormant: bool,
    /// Until when another environment has undertaken to refresh this copy's summary.
    pub(super) claimed_until: Time,

    pub(super) memory: Arc<Memory<R>>,
}

/// What outlives one reading of the head, within one epoch.
pub(super) struct Memory<R: Resource> {
    pub summary: Mutex<Option<Arc<Summary<R::Numbers>>>>,
    pub refreshing: SingleFlight,
    pub watch: Mutex<Watch>,
    pub asking: SingleFlight,
    notes: R::Notes,
}

impl<R: Resource> Head<R> {
    /// The head, at most [`HEAD_AGE_MAX`] old.
    pub async fn load(call: &Call<'_>, id: &Id) -> Result<Arc<Self>> {
        Self::find(call, id, HEAD_AGE_MAX).await?.ok_or_else(|| Self::missing(id))
    }

    /// The head, from a read that starts after this moment.
    pub async fn reload(call: &Call<'_>, id: &Id) -> Result<Arc<Self>> {
        Self::find(call, id, Duration::ZERO).await?.ok_or_else(|| Self::missing(id))
    }

    /// The head of `scope`, unless that life of the id has ended.
    pub async fn of_scope(call: &Call<'_>, scope: &Scope) -> Result<Option<Arc<Self>>> {
        for age_max in [HEAD_AGE_MAX, Duration::ZERO] {
            match Self::find(call, &scope.id, age_max).await? {
                Some(head) if head.scope != *scope => {}
                found => return Ok(found),
            }
        }
        Ok(None)
    }

    /// Keeps what this environment remembers of a resource from being evicted, until it is dropped.
    pub fn pin(env: &Env, id: &Id) -> impl Send + use<R> {
        env.memory::<Cache<R>>().slot(id)
    }

    /// Absence is never taken from the cache: a resource works everywhere once its `PUT` returns.
    pub async fn find(call: &Call<'_>, id: &Id, age_max: Duration) -> Result<Option<Arc<Self>>> {
        let asked_at = call.now();
        let slot = call.env.memory::<Cache<R>>().slot(id);
        let cached = || {
            let mut known = slot.known.lock();
            // The clock was set back. All that is remembered carries its old dates.
            if !known.read_at.max(known.changed_at).is_plausible(call.now(), Duration::ZERO) {
                *known = Known::default();
            }
            let oldest = if known.head.is_some() { asked_at - age_max } else { asked_at };
            known.serves(call, oldest).then(|| known.head.clone())
        };
        let read = || async {
            let (previous, read_at) = (slot.known.lock().head.clone(), call.now());
            let copy = previous.as_ref().map_or_else(|| call.env.random(0..COPIES), |it| it.copy);
            let head = Self::read(call, (id, copy), previous.as_deref(), read_at).await?;
            let head = head.map(Arc::new);
            let mut known = slot.known.lock();
            (known.read_at, known.is_consistent, known.head) =
                (read_at, call.is_consistent(), head.clone());
            Ok(head)
        };
        slot.reading.run(call.remaining(), cached, read).await
    }

    /// Learns in one call which of these implicit resources nobody has set up, so that loading those
    /// takes no call of its own. If it fails, they are loaded one by one.
    pub async fn prefetch(call: &Call<'_>, ids: &BTreeSet<Id>) {
        let (cache, read_at) = (call.env.memory::<Cache<R>>(), call.now());
        let (mut unknown, mut keys) = (Vec::new(), Vec::new());
        for (id, slot) in ids.iter().map(|id| (id, cache.slot(id))) {
            let known = slot.known.lock();
            let is_set_up = known.head.as_ref().is_some_and(|head| head.version > 0);
            if !is_set_up && !known.serves(call, read_at - HEAD_AGE_MAX) {
                let copy = call.env.random(0..COPIES);
                keys.push(copy::partition(R::KIND, id, copy).key(STATE));
                unknown.push((id, slot.clone(), copy));
            }
        }
        if keys.len() < 2 {
            return;
        }
        let sent_at = Instant::now();
        let Ok(states) = call.halved().get_many(&keys).await else { return };
        let (round_trip, set_up) =
            (sent_at.elapsed(), BTreeSet::from_iter(states.iter().map(Item::pk)));
        for ((id, slot, copy), key) in unknown.into_iter().zip(&keys) {
            let mut known = slot.known.lock();
            let is_implicit = known.read_at <= read_at && !set_up.contains(&*key.partition.pk);
            let Some((definition, state)) = R::implicit().filter(|_| is_implicit) else { continue };
            let head = Self {
                scope: Scope::new::<R>(id, IMPLICIT_EPOCH),
                definition: Arc::new(definition),
                state,
                version: 0,
                read_at,
                round_trip,
                copy,
                is_dormant: false,
                claimed_until: Time::default(),
                memory: known.head.as_ref().map(|head| head.memory.clone()).unwrap_or_default(),
            };
            (known.read_at, known.is_consistent, known.head) =
                (read_at, call.is_consistent(), Some(Arc::new(head)));
        }
    }

    /// The head, past the cache and in one read even if it is dormant or missing. Not for a crowd.
    pub(super) async fn of_first_copy(call: &Call<'_>, id: &Id) -> Result<Option<Self>> {
        Self::read(call, (id, FIRST_COPY), None, call.now()).await
    }

    /// Reads `copy`, or others until one answers.
    async fn read(
        call: &Call<'_>,
        (id, mut copy): (&Id, u32),
        mut previous: Option<&Self>,
        read_at: Time,
    ) -> Result<Option<Self>> {
        let mut backoff = call.backoff();
        loop {
            let first = if previous.is_some() { STATE } else { DEFINITION };
            // A page may end at a deleted life's summary. Missing this life's costs only a refresh.
            let query = copy::partition(R::KIND, id, copy).query().from(first).done_at(SUMMARY);
            let sent_at = Instant::now();
            let items = call.without_retries().query(query).await;
            let round_trip = sent_at.elapsed();
            match items {
                Ok(items) => match Self::identify(call, (id, copy), &items, previous).await? {
                    Found::Nothing if R::MAY_BE_DORMANT && copy != FIRST_COPY => {
                        copy = FIRST_COPY;
                        continue;
                    }
                    Found::Nothing => return Ok(None),
                    Found::NoDefinition => previous = None,
                    Found::Whole { scope, definition, state, version, is_dormant } => {
                        let same_life = previous.filter(|head| head.scope == scope);
                        let memory = same_life.map(|head| head.memory.clone()).unwrap_or_default();
                        let summary_key = scope.summary_key(copy);

                        let summary = items.iter().find(|item| item.sk() == summary_key.sk);
                        let summary: SummaryRecord =
                            summary.map(Item::decode).transpose()?.unwrap_or_default();
                        memory.watch.lock().learn(call.env, &summary);
                        let head = Self {
                            scope,
                            definition,
                            state,
                            version,
                            read_at,
                            round_trip,
                            copy,
                            is_dormant,
                            claimed_until: summary.claimed_until,
                            memory,
                        };
                        head.adopt_summary(&summary, call.now())?;
                        return Ok(Some(head));
                    }
                },
                Err(Error::Busy) => copy = call.env.random(0..COPIES),
                Err(error) => return Err(error),
            }
            backoff.pause().await?;
        }
    }

    async fn identify(
        call: &Call<'_>,
        (id, copy): (&Id, u32),
        items: &[Item],
        previous: Option<&Self>,
    ) -> Result<Found<R>> {
        let Some(state) = items.iter().find(|item| item.sk() == STATE) else {
            return Ok(R::implicit().map_or(Found::Nothing, |(definition, state)| {
                let (scope, definition) =
                    (Scope::new::<R>(id, IMPLICIT_EPOCH), Arc::new(definition));
                Found::Whole { scope, definition, state, version: 0, is_dormant: false }
            }));
        };
        let state: StateRecord<R> = state.decode()?;
        let scope = Scope::new::<R>(id, &state.epoch);
        let stored = items.iter().find(|item| item.sk() == DEFINITION);
        let stored = stored.map(Item::decode::<DefinitionRecord<R>>).transpose()?;
        let definition =
            match (previous, stored.filter(|it| it.epoch == scope.epoch), R::implicit()) {
                (Some(head), _, _) if head.scope == scope => head.definition.clone(),
                (_, Some(stored), _) => match stored.read(call, &scope, copy).await? {
                    Some(definition) => Arc::new(definition),
                    None => return Ok(Found::NoDefinition),
                },
                (_, _, Some((definition, _))) => Arc::new(definition),
                _ => return Ok(Found::NoDefinition),
            };
        let (version, is_dormant) = (state.version, state.dormant == Some(true));
        let state = state.in_force(&definition);
        Ok(Found::Whole { scope, definition, state, version, is_dormant })
    }

    /// The stored state, read so that no transaction can be half visible, as it can to a query.
    pub async fn state_now(&self, call: &Call<'_>) -> Result<R::State> {
        match call.load::<StateRecord<R>>(&self.scope.copy(self.copy).key(STATE)).await? {
            Some(stored) if stored.epoch == self.scope.epoch => {
                Ok(stored.in_force(&self.definition))
            }
            None if self.version == 0 => Ok(self.state.clone()),
            _ => Err(Self::missing(self.id())),
        }
    }

    /// Makes a transaction depend on the state being as it is here.
    pub fn unchanged(&self) -> Write {
        self.guard(Write::check(self.scope.copy(FIRST_COPY).key(STATE), ""))
    }

    pub(super) fn guard(&self, write: Write) -> Write {
        if self.version == 0 {
            return write.only_if("attribute_not_exists(pk)");
        }
        (write.only_if("#version = :version AND #epoch = :epoch"))
            .bind(":version", self.version)
            .bind(":epoch", self.scope.epoch.as_str())
    }

    /// Names this state, and no state of the id's other lives.
    pub fn version_tag(&self) -> String {
        format!("{}-{}", &fingerprint(&[&self.scope.epoch])[..8], self.version)
    }

    pub fn id(&self) -> &Id {
        &self.scope.id
    }

    /// Whether `call` can wait for so many reads in a row, at the store's present speed.
    pub fn has_time_for(&self, call: &Call<'_>, round_trips: u32) -> bool {
        call.remaining() >= self.round_trip * round_trips
    }

    /// Whether a request's budget is too short for the round trips that a new summary can take.
    pub fn is_on_a_slow_store(&self) -> bool {
        self.round_trip * SUMMARY_ROUND_TRIPS > CROWD_BUDGET
    }

    /// The same for a request that would have to queue, and so be left with half its budget.
    pub(super) fn is_too_slow_to_queue(&self) -> bool {
        self.round_trip * SUMMARY_ROUND_TRIPS > CROWD_BUDGET / 2
            && self.memory.refreshing.is_under_way()
    }

    pub fn notes(&self) -> &R::Notes {
        &self.memory.notes
    }

    pub fn missing(id: &Id) -> Error {
        Error::NotFound(format!("{} {id}", R::KIND))
    }
}

enum Found<R: Resource> {
    Nothing,
    /// The id has begun a new life, or its creation is only half visible yet.
    NoDefinition,
    Whole {
        scope: Scope,
        definition: Arc<R>,
        state: R::State,
        version: u64,
        is_dormant: bool,
    },
}

impl<R: Resource> Default for Memory<R> {
    fn default() -> Self {
        Self {
            summary: Mutex::new(None),
            refreshing: Default::default(),
            watch: Default::default(),
            asking: Default::default(),
            notes: Default::default(),
        }
    }
}
