//! A guest's vote beside a user's, over HTTP, by turns in one poll.

use anyhow::{Context, Result};
use serde_json::json;

use crate::client::{Client, Request};
use crate::crowd::Crowd;
use crate::dev::Dev;
use crate::poll;
use crate::table::{self, Target, median};

const CLIENTS: usize = 256;
const ROUNDS: u64 = 7;

pub async fn run(effort: u32) -> Result<()> {
    // Whole hundreds, so that each turn's choices are those of any other.
    let each_turn = 4_000 * u64::from(effort);
    let dev = Dev::start().await?;
    poll::create_for(&dev, "guests", "buffered").await?;
    let mut client = Client::connect(dev.address).await?;
    let mut micros = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        let (mut guests, mut users) = (Vec::new(), Vec::new());
        for person in round * each_turn..(round + 1) * each_turn {
            let proof = json!({ "proof": format!("dev:{person}") }).to_string();
            let guest = client.json("POST /v1/guests", &proof).await?;
            let ballot = json!({"choices": [format!("o{}", poll::choice(person))]});
            let vote = || Request::new(format!("POST {}/votes", poll::PATH), &ballot);
            guests.push(vote().by(guest["token"].as_str().context("no token")?));
            users.push(vote().by_user(person));
        }
        let mut turns = [(0, guests), (1, users)];
        turns.rotate_left(round as usize % 2);
        for (kind, votes) in turns {
            let crowd = Crowd::sending(votes);
            micros[kind].push(1e6 / crowd.rate(crowd.send(dev.address, CLIENTS).await?));
        }
    }
    poll::certify(&dev, 2 * ROUNDS * each_turn).await?.check()?;
    let [guest, user] = micros.map(median);
    table::pair("a guest's buffered vote, µs", guest, "a user's", user, Target::AtMost(1.1));
    Ok(())
}
