//! `throng stock transfer`. More seats than one transfer takes go in parts, each with its own key.

use anyhow::{Context, bail};
use serde_json::{Value, json};
use throng_core::Id;
use throng_core::sales::stocks::{Books, Supply};

use super::units::Units;
use crate::arguments::throwaway_id;
use crate::client::{Api, Error, Key};
use crate::exit::Exit;
use crate::terminal::{Output, counted, grouped};

/// With `--all`, what is free is read again this often if buyers get there first.
const ROUNDS_MAX: usize = 20;

/// The most that the API's 47 rows of 100 could be.
const PART_SEATS_MAX: usize = 4_700;

#[derive(clap::Args)]
pub struct Transfer {
    id: Id,

    /// The stock that gets them; for seats, one that shares their plan
    #[arg(long, value_name = "STOCK")]
    to: Id,

    #[command(flatten)]
    units: Units,

    /// Everything that is free
    #[arg(long, group = "Given", conflicts_with = "key")]
    all: bool,

    #[command(flatten)]
    key: Key,
}

#[derive(Default)]
struct Moved {
    units: u64,
    /// Of those, by earlier requests with the same key.
    replayed: u64,
}

impl Transfer {
    pub async fn run(self, api: &Api, output: Output) -> anyhow::Result<Exit> {
        let Self { id, to, .. } = &self;
        let moved = if self.all { self.move_all(api).await } else { self.move_given(api).await };
        let Moved { units, replayed } =
            moved.with_context(|| format!("cannot transfer from {id}"))?;
        let mut text = format!("Moved {} from {id} to {to}", counted(units - replayed, "unit"));
        if replayed > 0 {
            text += &format!("; this key has moved {} before", grouped(replayed));
        }
        let replayed = units > 0 && replayed == units;
        output.print(
            &json!({"id": id, "to": to, "transferred": units, "replayed": replayed}),
            text,
        )?;
        Ok(Exit::Done)
    }

    async fn move_given(&self, api: &Api) -> anyhow::Result<Moved> {
        let (supply, key, mut moved) = (self.units.read()?, self.key.chosen(), Moved::default());
        let Err(error) = moved.send(api, [&self.id, &self.to], &supply, &key).await else {
            return Ok(moved);
        };
        let advice = match (error.is_passing(), grouped(moved.units)) {
            (true, _) => format!("to go on where it stopped, add --key {key}"),
            _ if moved.units == 0 => return Err(error.into()),
            (false, count) => format!("the first {count} seats were moved, and the rest were not"),
        };
        Err(anyhow::Error::new(error).context(advice))
    }

    async fn move_all(&self, api: &Api) -> anyhow::Result<Moved> {
        let mut moved = Moved::default();
        for _ in 0..ROUNDS_MAX {
            let books: Books = api.get(format!("/stocks/{}/books", self.id)).read().await?;
            if books.available <= 0 {
                return Ok(moved);
            }
            let quantity = books.free_seats.is_none().then_some(books.available as u64);
            let supply = Supply { quantity, seats: books.free_seats };
            match moved.send(api, [&self.id, &self.to], &supply, &self.key.chosen()).await {
                Err(error) if error.is("sold_out") || error.is("seat_taken") => {}
                sent => return Ok(sent.map(|()| moved)?),
            }
        }
        bail!("moved {}, but buyers keep taking the rest: pause it first", grouped(moved.units))
    }
}

/// Moves `seats`, if there are any, from the first stock to the second.
pub async fn seats(api: &Api, stocks: [&Id; 2], seats: &[Id]) -> anyhow::Result<()> {
    if seats.is_empty() {
        return Ok(());
    }
    let supply = Supply { quantity: None, seats: Some(seats.to_vec()) };
    Ok(Moved::default().send(api, stocks, &supply, throwaway_id("key").as_str()).await?)
}

impl Moved {
    /// Which parts are too large depends only on the plan, so a repeat makes the same ones.
    async fn send(
        &mut self,
        api: &Api,
        stocks: [&Id; 2],
        supply: &Supply,
        key: &str,
    ) -> Result<(), Error> {
        let Some(seats) = &supply.seats else {
            return self.send_part(api, stocks, ("quantity", json!(supply.quantity)), key).await;
        };
        let mut parts = vec![(0, seats.len())];
        while let Some((start, end)) = parts.pop() {
            if end - start <= PART_SEATS_MAX {
                let is_whole = end - start == seats.len();
                let key = if is_whole { key.to_owned() } else { format!("{key}/{start}-{end}") };
                match self.send_part(api, stocks, ("seats", json!(seats[start..end])), &key).await {
                    Err(Error::Refused(problem))
                        if problem.detail.contains("too many for one transfer") => {}
                    sent => {
                        sent?;
                        continue;
                    }
                }
            }
            parts.extend([(start.midpoint(end), end), (start, start.midpoint(end))]);
        }
        Ok(())
    }

    async fn send_part(
        &mut self,
        api: &Api,
        [from, to]: [&Id; 2],
        (field, units): (&str, Value),
        key: &str,
    ) -> Result<(), Error> {
        let request =
            api.post(format!("/stocks/{from}/transfer")).json(&json!({"to": to, field: units}));
        let reply = request.key(key).send().await?;
        let units = reply.json::<Value>()?["transferred"].as_u64().unwrap_or(0);
        self.units += units;
        self.replayed += if reply.is_replay { units } else { 0 };
        Ok(())
    }
}
