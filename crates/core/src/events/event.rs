//! One change of an order, a transfer, one step of a poll's ending, or the erasure of a person.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::{CLOCK_SKEW_MAX, Error, Result, Time, fingerprint};
use crate::polls::ending_events::Step;
use crate::sales::orders::change::{self, OrderChange};
use crate::sales::stocks::TransferEvent;
use crate::storage::{BULK_BUDGET, Env};

/// Within what EventBridge and Kafka take by default. Only a poll's reply can be larger.
const DATA_BYTES_MAX: usize = 200_000;

const PERSONAL: [&str; 2] = ["buyer", "reference"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    /// The same however often the change is read.
    pub id: String,
    /// Such as `order.confirmed`.
    #[serde(rename = "type")]
    pub kind: String,
    pub timestamp: Time,
    /// The id of the order, the stock or the poll, or the digest of the person.
    pub subject: String,
    data: Data,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Data {
    Order(Value),
    /// An order less its personal fields, which are read from the table when it is sent.
    Anonymous(Value),
    Transfer(Value),
    Poll(Step),
    /// The subject is all that is said.
    Person,
}

impl Event {
    /// Reads an item of the orders table, given its string and number attributes by name.
    pub fn of_image<'a>(attribute: impl Fn(&str) -> Option<&'a String>) -> Result<Option<Self>> {
        // A resync touches an order without changing it. The next change removes the mark.
        if attribute("resyncs").is_some() {
            return Ok(None);
        }
        if let Some(step) = attribute("step") {
            return Ok(Some(serde_json::from_str::<Step>(step).map_err(Error::internal)?.into()));
        }
        if let Some(transfer) = attribute("transfer") {
            let transfer: TransferEvent =
                serde_json::from_str(transfer).map_err(Error::internal)?;
            return Ok(Some(transfer.into()));
        }
        if let Some((digest, version)) = attribute("person").zip(attribute("version")) {
            return Ok(Some(Self {
                id: id(&[digest, version]),
                kind: "person.erased".to_owned(),
                timestamp: Time::from_millis(version.parse().map_err(Error::internal)?)
                    + CLOCK_SKEW_MAX,
                subject: digest.clone(),
                data: Data::Person,
            }));
        }
        let Some(order) = attribute("order") else { return Ok(None) };
        let format = attribute("format").and_then(|text| text.parse().ok()).unwrap_or(0);
        Ok(OrderChange::read(order, format)?.map(Self::from))
    }

    /// The JSON that is sent.
    pub async fn body(&self, env: &Env) -> Result<String> {
        let call = env.within(BULK_BUDGET);
        let data = match &self.data {
            Data::Order(shown) | Data::Transfer(shown) => shown.clone(),
            Data::Anonymous(order) => {
                let now = change::as_stored(&call, &self.subject).await?;
                // The id of an order that was deleted can be used again.
                let now = now.filter(|now| now["created_at"] == order["created_at"]);
                let mut order = order.clone();
                for field in PERSONAL {
                    order[field] = now.as_ref().map_or(Value::Null, |now| now[field].clone());
                }
                order
            }
            Data::Person => json!({ "digest": self.subject }),
            Data::Poll(step) => (step.public_reply(&call).await?.and_then(cut_to_size))
                .unwrap_or_else(|| json!({ "id": step.poll })),
        };
        Ok(json!({ "type": self.kind, "timestamp": self.timestamp, "data": data }).to_string())
    }

    /// The same event without the buyer that it has from the stream, if they have been erased since.
    /// The stream can be hours behind, so this is asked just before each try.
    pub async fn if_erased(&self, env: &Env) -> Result<Option<Self>> {
        let (Data::Order(order) | Data::Anonymous(order)) = &self.data else { return Ok(None) };
        let has_name = order.get("buyer").is_none_or(Value::is_string);
        let created_at = Time::deserialize(&order["created_at"]).ok().filter(|_| has_name);
        let Some(created_at) = created_at else { return Ok(None) };
        if !change::is_erased(&env.within(BULK_BUDGET), &self.subject, created_at).await? {
            return Ok(None);
        }
        let mut order = order.clone();
        PERSONAL.iter().for_each(|&field| order[field] = Value::Null);
        Ok(Some(Self { data: Data::Order(order), ..self.clone() }))
    }

    /// The form in which it may be stored, as it leaves an erasure nothing to find.
    pub(super) fn anonymous(mut self) -> Self {
        if let Data::Order(Value::Object(mut order)) = self.data {
            order.retain(|field, _| !PERSONAL.contains(&field.as_str()));
            self.data = Data::Anonymous(order.into());
        }
        self
    }
}

fn cut_to_size(mut poll: Value) -> Option<Value> {
    let fits = |poll: &Value| poll.to_string().len() <= DATA_BYTES_MAX;
    if !fits(&poll) {
        poll.as_object_mut()?.remove("segments");
    }
    fits(&poll).then_some(poll)
}

fn id(parts: &[&str]) -> String {
    format!("evt_{}", fingerprint(parts))
}

impl From<OrderChange> for Event {
    fn from(OrderChange { order, version, name, at, shown }: OrderChange) -> Self {
        Self {
            id: id(&[order.as_str(), &version.to_string()]),
            kind: format!("order.{name}"),
            timestamp: at,
            subject: order.to_string(),
            data: Data::Order(shown),
        }
    }
}

impl From<TransferEvent> for Event {
    fn from(TransferEvent { digest, at, from, shown }: TransferEvent) -> Self {
        Self {
            id: id(&[&digest]),
            kind: "stock.transferred".to_owned(),
            timestamp: at,
            subject: from.to_string(),
            data: Data::Transfer(shown),
        }
    }
}

impl From<Step> for Event {
    fn from(step: Step) -> Self {
        let restore = step.restored_at.map(|at| format!("/{}", at.millis())).unwrap_or_default();
        Self {
            id: id(&[step.poll.as_str(), &format!("{}{restore}", step.epoch), &step.name]),
            kind: format!("poll.{}", step.name),
            timestamp: step.at,
            subject: step.poll.to_string(),
            data: Data::Poll(step),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_poll_that_is_too_large_loses_its_segments_and_then_everything() {
        let large = "x".repeat(DATA_BYTES_MAX);
        let small = json!({"id": "final", "segments": "few"});
        assert_eq!(cut_to_size(small.clone()), Some(small));
        assert_eq!(cut_to_size(json!({"id": "a", "segments": large})), Some(json!({"id": "a"})));
        assert_eq!(cut_to_size(json!({"id": "a", "options": large})), None);
    }
}
