//! C3: counts and likes are imported, twice over, while their users go on liking and unliking.
//! Other counts share those requests, and meet live adds. Meanwhile an export must list each counter once.

use anyhow::{Result, bail, ensure};
use futures::future::{join_all, try_join_all};
use http::Method;
use serde_json::{Value, json};

use super::counters::settles;
use crate::world::{Fields, Request, World};

const POST: &str = "/counters/post:1";

/// The old system's count, which includes the first `LIKERS` of the `USERS`.
const COUNT: u32 = 100;
const LIKERS: u32 = 8;
const USERS: u32 = 12;

const OTHERS: [&str; 3] = ["page:a", "page:b", "page:c"];

/// Each has its number as its old count, and perhaps one add in this system.
const VIDEOS: u32 = 4;

pub async fn run(world: &World) -> Result<()> {
    world.start_mapping();
    world.create("/counter-groups/post", json!({ "likes": true })).await?;
    if world.chance(0.5) {
        world.create(POST, json!({ "ingest": "buffered" })).await?;
    }
    for id in OTHERS {
        world.arrange(&Request::post(format!("/counters/{id}/add"))).await.ok()?;
    }
    let likers = |first: u32| (first..LIKERS).map(|user| user.to_string()).collect::<Vec<_>>();
    let with_videos = |post: Value| {
        let videos = (0..VIDEOS).map(|it| json!({ "id": format!("video:{it}"), "value": it }));
        videos.chain([post]).collect::<Vec<_>>()
    };
    let parts = [
        with_videos(json!({ "id": "post:1", "value": COUNT })),
        vec![json!({ "id": "post:1", "users": likers(LIKERS / 2) })],
        with_videos(json!({ "id": "post:1", "value": COUNT, "users": likers(0) })),
    ];
    let (imported, said, watched, exported) = futures::join!(
        try_join_all(parts.iter().map(|part| import(world, part))),
        join_all((0..USERS).map(|user| speak(world, user))),
        join_all((0..VIDEOS).map(|video| watch(world, video))),
        export(world),
    );
    imported.and(exported)?;
    world.settle().await;
    import(world, &parts[2]).await?;

    settles(world, async || {
        let mut value = COUNT - LIKERS;
        for (user, said) in (0..).zip(&said) {
            let likes = said.unwrap_or(user < LIKERS);
            let read = world.inspect(format!("{POST}/likes/me?user={user}")).await.ok()?;
            ensure!(read["liked"] == likes, "C3: user {user} said {said:?}, and has {read}");
            value += u32::from(likes);
        }
        let read = world.inspect(format!("{POST}?consistent=true")).await.ok()?;
        ensure!(read["value"] == value, "C3: it should be {value}, and is {read}");
        for (video, &watched) in (0..).zip(&watched) {
            let read =
                world.inspect(format!("/counters/video:{video}?consistent=true")).await.ok()?;
            let value = video + u32::from(watched);
            ensure!(read["value"] == value, "C3: it should be {value}, and is {read}");
        }
        Ok(())
    })
    .await
}

/// Sends again those that were not imported, as the command does.
async fn import(world: &World, counters: &[Value]) -> Result<()> {
    let mut left = counters.to_vec();
    for _ in 0..50 {
        world.pause(0..=1_000).await;
        let request = Request::post("/counter-imports").json(json!({ "counters": left }));
        let answer = world.insist(&request.by_admin()).await;
        let mut results = (0..).map(|at| answer.part(&answer.body["results"][at]));
        left.retain(|_| results.next().is_none_or(|result| !result.is_ok()));
        if left.is_empty() {
            return Ok(());
        }
    }
    bail!("progress: {left:?} were never imported")
}

/// Perhaps adds 1, and returns whether it did.
async fn watch(world: &World, video: u32) -> bool {
    world.pause(0..=1_000).await;
    let add = Request::post(format!("/counters/video:{video}/add")).key("view");
    world.chance(0.5) && world.insist(&add).await.is_ok()
}

/// Perhaps likes or unlikes, and returns which.
async fn speak(world: &World, user: u32) -> Option<bool> {
    world.pause(0..=1_500).await;
    let liked = world.pick(&[None, Some(true), Some(false)])?;
    let method = if liked { Method::PUT } else { Method::DELETE };
    world.insist(&Request::new(method, format!("{POST}/likes/me")).by_user(user)).await;
    Some(liked)
}

/// Between its pages, counters get settings, and so other items to stand for them.
async fn export(world: &World) -> Result<()> {
    let (mut listed, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(after) = cursor {
        let page = Request::get(format!("/counter-values?group=page&limit=1&cursor={after}"));
        let page = world.insist(&page.by_admin()).await.ok()?;
        let items = page["items"].as_array().into_iter().flatten();
        listed.extend(items.map(|item| item.text("id").to_owned()));
        cursor = page["next_cursor"].as_str().map(str::to_owned);
        world.pause(300..=300).await;
        for id in OTHERS {
            world.create(&format!("/counters/{id}"), json!({ "writers": "users" })).await?;
        }
    }
    listed.sort();
    ensure!(listed == OTHERS, "the export listed {listed:?}");
    Ok(())
}
