//! E1. `notify` dies, is given batches twice and in pieces, and sends to two destinations: one is
//! sound, and the other is down or overloaded for a while, loses answers and refuses one buyer's events.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use async_trait::async_trait;
use futures::future::join_all;
use parking_lot::Mutex;
use serde_json::{Value, json};
use throng_core::Time;
use throng_core::sales::orders::Order;
use throng_delivery::{Consumer, NewImage};
use throng_events::{Advice, Destination, Failure, Message, Notifier, Outcome, Width};
use tokio::time::{sleep, timeout};

use super::buyers::{Conduct, purchase};
use crate::work::STOCK;
use crate::world::{Fields, Request, Stream, World};

const BUDGET: Duration = Duration::from_secs(50);
const POLL: &str = "/polls/final";

/// An order's id and version, or a poll's id and 0, with the event's type.
type Told = (String, u64, String);

pub async fn run(world: &World) -> Result<()> {
    world.turn_events_on();
    world.create(STOCK, json!({ "quantity": 9, "hold_seconds": 2, "peak_per_second": 1 })).await?;
    world.create(POLL, json!({ "options": ["a", "b"], "results": "hidden" })).await?;
    let back_at = world.now() + world.millis(0..=6_000);
    let sound = Inbox::new(world, "sound", None, Time::default());
    let flaky = Inbox::new(world, "flaky", Some("b0"), back_at);
    let destinations: Vec<Arc<dyn Destination>> = vec![sound.clone(), flaky.clone()];
    let stream = world.stream(&world.tables().orders).await?;
    world.spawn(map_stream(world.clone(), stream, destinations.clone()));
    world.spawn(sweep_forever(world.clone(), destinations));

    let items = || json!([{ "stock": "phone", "quantity": 1 }]);
    let buy = |n| purchase(world, Conduct::Usual, n, format!("b{n}"), items(), 2_000);
    let command = |verb: &str| Request::post(format!("{POLL}/{verb}")).by_admin();
    let close = command("close");
    futures::join!(join_all((0..6).map(buy)), world.insist(&close));
    world.settle().await;
    let is_at_rest = async || {
        let is_certified = world.inspect(POLL).await.ok()?["state"] == "certified";
        let orders = world.inspect_all("/orders?stock=phone").await?;
        Ok((is_certified && orders.iter().all(|it| it["state"] != "held")).then_some(()))
    };
    world.eventually("the certificate, and the end of every hold", is_at_rest).await?;
    let is_certified = async || Ok(sound.has_type("poll.certified").then_some(()));
    world.eventually("E1: poll.certified", is_certified).await?;
    let is_hidden = sound.bodies().iter().all(|body| body["data"].get("counts").is_none());
    ensure!(is_hidden, "hidden counts were sent");
    world.insist(&command("publish")).await.ok()?;

    let (all, unrefused) = expected(world).await?;
    let has_come = async || Ok((sound.told() == all && flaky.told() == unrefused).then_some(()));
    world.eventually("E1: every event but the refused", has_come).await?;
    until_kept(world, all.len() - unrefused.len()).await?;
    *flaky.refused_buyer.lock() = None;
    world.insist(&Request::post("/events/resend").by_admin()).await.ok()?;
    until_kept(world, 0).await?;
    ensure!(flaky.told() == all, "E1: a kept event was lost");
    ensure!(flaky.bodies().len() == all.len(), "E1: a change came under two ids");
    let of_orders = |inbox: &Inbox| {
        inbox.bodies().into_iter().filter(|it| it["data"]["buyer"].is_string()).collect::<Vec<_>>()
    };
    ensure!(of_orders(&sound) == of_orders(&flaky), "E1: an event changed while it was kept");
    Ok(())
}

/// What the stream and the poll say must be told, with and without the refused buyer's orders.
async fn expected(world: &World) -> Result<(BTreeSet<Told>, BTreeSet<Told>)> {
    let steps = ["closed", "certified", "published"];
    let mut all = BTreeSet::from(steps.map(|step| ("final".to_owned(), 0, format!("poll.{step}"))));
    let mut unrefused = all.clone();
    for change in changes(&mut world.stream(&world.tables().orders).await?).await? {
        let Some(order) = change.attributes.get("order") else { continue };
        let Order { id, version, state, buyer, .. } = Order::from_stored(order)?;
        let told = (id.to_string(), version, format!("order.{}", state.as_str()));
        unrefused.extend(buyer.is_none_or(|it| it.as_str() != "b0").then(|| told.clone()));
        all.insert(told);
    }
    Ok((all, unrefused))
}

async fn until_kept(world: &World, count: usize) -> Result<()> {
    let is_shown = async || {
        let listed = world.inspect_all("/events/kept").await?.len();
        Ok((listed == count && world.inspect("/status").await.ok()?["kept_events"] == count)
            .then_some(()))
    };
    world.eventually(&format!("{count} kept events in the status"), is_shown).await
}

async fn changes(stream: &mut Stream) -> Result<Vec<NewImage>> {
    let records = stream.catch_up().await?;
    Ok(records.iter().filter_map(|record| record.dynamodb()).map(NewImage::from).collect())
}

fn lifetime(world: &World) -> Duration {
    if world.chance(world.trouble().deaths) { world.millis(0..=2_500) } else { BUDGET * 2 }
}

async fn map_stream(world: World, mut stream: Stream, to: Vec<Arc<dyn Destination>>) -> Result<()> {
    let (mut waiting, mut notifier) = (Vec::new(), Notifier::new(world.new_env(), to.clone()));
    loop {
        sleep(Duration::from_millis(250)).await;
        waiting.extend(changes(&mut stream).await?);
        let batch = &waiting[..waiting.len().min(world.pick(&[2, 1_000]))];
        // Lambda may hand any batch to an environment that has seen none.
        if !batch.is_empty() && world.chance(0.2) {
            notifier = Notifier::new(world.new_env(), to.clone());
        }
        match timeout(lifetime(&world), notifier.consume(batch, BUDGET)).await {
            // The function's reply is lost.
            Ok(_) if world.chance(world.trouble().deaths) => {}
            Ok(done) => drop(waiting.drain(..done)),
            Err(_) => notifier = Notifier::new(world.new_env(), to.clone()),
        }
    }
}

async fn sweep_forever(world: World, to: Vec<Arc<dyn Destination>>) -> Result<()> {
    loop {
        world.pause(3_000..=9_000).await;
        let notifier = Notifier::new(world.new_env(), to.clone());
        timeout(lifetime(&world), notifier.sweep(BUDGET)).await.ok();
    }
}

struct Inbox {
    world: World,
    name: &'static str,
    refused_buyer: Mutex<Option<&'static str>>,
    back_at: Time,
    /// By id.
    taken: Mutex<BTreeMap<String, Value>>,
}

impl Inbox {
    fn new(
        world: &World,
        name: &'static str,
        refused: Option<&'static str>,
        back_at: Time,
    ) -> Arc<Self> {
        let (world, refused_buyer) = (world.clone(), Mutex::new(refused));
        Arc::new(Self { world, name, refused_buyer, back_at, taken: Mutex::default() })
    }

    fn bodies(&self) -> Vec<Value> {
        self.taken.lock().values().cloned().collect()
    }

    fn has_type(&self, kind: &str) -> bool {
        self.bodies().iter().any(|body| body["type"] == kind)
    }

    fn told(&self) -> BTreeSet<Told> {
        let told = |body: Value| {
            let (data, kind) = (&body["data"], body.text("type").to_owned());
            (data.text("id").to_owned(), data["version"].as_u64().unwrap_or(0), kind)
        };
        self.bodies().into_iter().map(told).collect()
    }

    fn take(&self, message: &Message) -> Outcome {
        let body: Value = serde_json::from_str(&message.body).expect("a body is JSON");
        if self.refused_buyer.lock().is_some_and(|buyer| body["data"]["buyer"] == buyer) {
            return Err("refused".into());
        }
        self.taken.lock().insert(message.event.id.clone(), body);
        Ok(())
    }
}

#[async_trait]
impl Destination for Inbox {
    fn name(&self) -> &'static str {
        self.name
    }

    fn width(&self) -> Width {
        Width { messages_per_call: 2, calls_at_once: 3 }
    }

    async fn send(&self, messages: &[&Message]) -> Result<Vec<Outcome>, Failure> {
        self.world.pause(1..=100).await;
        if self.world.now() < self.back_at {
            let advice = self.world.pick(&[Advice::None, Advice::SlowDown]);
            let retry_after = self.world.chance(0.3).then(|| self.world.millis(0..=20_000));
            return Err(Failure { advice, retry_after, .."down".into() });
        }
        let outcomes = messages.iter().map(|message| self.take(message)).collect();
        if self.name == "flaky" && self.world.chance(self.world.trouble().deaths) {
            std::future::pending::<()>().await;
        }
        Ok(outcomes)
    }
}
