//! A stock in one copy gets the others, while it is bought from, changed, deleted and made again.

use anyhow::{Result, ensure};
use aws_sdk_dynamodb::types::AttributeValue;
use futures::future::join_all;
use serde_json::json;

use super::books;
use super::sales::slow_spell;
use crate::work::{STOCK, take};
use crate::world::{Fields, Request, World};

const UNITS: u64 = 30;

pub async fn run(world: &World) -> Result<()> {
    let create = Request::put(format!("{STOCK}?dormant=true")).json(json!({ "quantity": UNITS }));
    let create = create.by_admin();
    world.insist(&create).await.ok()?;
    if world.chance(0.5) {
        // The first life's copies may still be on their way when the second begins.
        let delete = Request::new(http::Method::DELETE, format!("{STOCK}?force=true")).by_admin();
        let delete = async {
            world.pause(0..=1_500).await;
            world.insist(&delete).await;
        };
        let first = take(STOCK).key("first");
        futures::join!(world.send(&first), delete);
        world.pause(2_000..=2_000).await;
        world.insist(&create).await.ok()?;
    }

    let buy = async |key: u64| {
        world.pause(0..=3_000).await;
        world.insist(&take(STOCK).key(key)).await
    };
    let change = async {
        world.pause(0..=2_000).await;
        world.insist(&Request::patch(STOCK).json(json!({ "limit_per_buyer": 7 })).by_admin()).await
    };
    let (takes, changed, ()) =
        futures::join!(join_all((0..20).map(buy)), change, slow_spell(world));
    takes.into_iter().try_for_each(|answer| answer.ok().map(drop))?;
    let version = changed.ok()?["version"].clone();
    world.settle().await;

    let books = books::at_rest(world, STOCK).await?;
    ensure!(
        (books.count("total"), books.count("sold")) == (UNITS, 20),
        "S2: 20 takes left {books}"
    );
    let mut states = states(world).await?;
    let copies = states.len();
    states.dedup();
    ensure!((copies, states.len()) == (12, 1), "after {version}, {copies} copies hold {states:?}");
    Ok(())
}

/// The version and the state of each copy that has both its records.
async fn states(world: &World) -> Result<Vec<String>> {
    let mut states = Vec::new();
    for copy in 0..12 {
        let query = (world.direct().query().table_name(&world.tables().main))
            .key_condition_expression("pk = :pk")
            .expression_attribute_values(
                ":pk",
                AttributeValue::S(format!("stock/phone/copy/{copy}")),
            );
        if let [definition, state, ..] = query.send().await?.items()
            && definition.get("epoch").is_some_and(|epoch| state.get("epoch") == Some(epoch))
        {
            states.push(format!("{:?} {:?}", state["version"], state["state"]));
        }
    }
    Ok(states)
}
