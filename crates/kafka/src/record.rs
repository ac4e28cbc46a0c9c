//! A record of the topic, and the JSON that it must hold.

use bytes::Bytes;
use serde::Deserialize;
use serde_json::{Map, Value};
use throng_core::json::Object;
use throng_core::polls::Vote;
use throng_core::{Id, IdempotencyKey, Person, Time};

/// Ample for a ballot of 500 choices.
const VALUE_BYTES_MAX: usize = 128 * 1024;

/// The fields that are kept of a record that is set aside. Any other could name a person.
const IMPERSONAL: [&str; 8] =
    ["type", "poll", "choices", "segment", "sent_at", "counter", "liked", "by"];

#[derive(Clone, Debug)]
pub struct Partition {
    pub topic: String,
    pub number: i32,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub offset: i64,
    /// The producer's or the broker's, as the topic is set. Negative if there is none.
    pub timestamp: Time,
    pub key: Bytes,
    pub value: Bytes,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Json {
    Vote {
        poll: Id,
        voter: String,
        choices: Vec<String>,
        segment: Option<String>,
        key: Option<String>,
        sent_at: Option<String>,
    },
    Like {
        counter: Id,
        user: Person,
        liked: Option<bool>,
    },
    Add {
        counter: Id,
        by: Option<i64>,
        key: Option<IdempotencyKey>,
    },
}

pub(crate) enum Request {
    Vote { poll: Id, vote: Vote },
    Like { counter: Id, user: Person, liked: bool },
    Add { counter: Id, by: i64, key: Option<IdempotencyKey> },
}

impl Record {
    /// What it asks for, or why that cannot be told.
    pub(crate) fn request(&self, partition: &Partition, now: Time) -> Result<Request, String> {
        if self.value.len() > VALUE_BYTES_MAX {
            return Err(format!("it is longer than {VALUE_BYTES_MAX} bytes"));
        }
        let Object(json) = serde_json::from_slice(&self.value)
            .map_err(|cause| format!("it is not a vote, like or add: {}", unquoted(&cause)))?;
        Ok(match json {
            Json::Like { counter, user, liked } => {
                Request::Like { counter, user, liked: liked.unwrap_or(true) }
            }
            Json::Add { counter, by, key } => Request::Add { counter, by: by.unwrap_or(1), key },
            Json::Vote { poll, voter, choices, segment, key, sent_at } => {
                let mut vote = Vote::new(choices).by(voter);
                vote.segment = segment;
                vote.key = key.or_else(|| Some(self.name(partition).to_string()));
                vote.sent_at = sent_at;
                vote.produced_at = (self.timestamp.millis() > 0).then(|| self.timestamp.min(now));
                Request::Vote { poll, vote }
            }
        })
    }

    /// Without what could name a person. Of a value that is no JSON object, that is everything.
    pub(crate) fn anonymous(self) -> Self {
        let Ok(mut fields) = serde_json::from_slice::<Map<String, Value>>(&self.value) else {
            return Self { key: Bytes::new(), value: Bytes::new(), ..self };
        };
        for (_, value) in fields.iter_mut().filter(|(name, _)| !IMPERSONAL.contains(&name.as_str()))
        {
            *value = Value::Null;
        }
        let counter = fields.get("counter").and_then(Value::as_str).map(str::as_bytes);
        let key = if counter == Some(&self.key[..]) { self.key } else { Bytes::new() };
        Self { key, value: Value::Object(fields).to_string().into(), ..self }
    }

    /// A key that no other record has, even of an earlier topic of the same name.
    pub(crate) fn name(&self, Partition { topic, number }: &Partition) -> IdempotencyKey {
        let place = format!("{number}/{}/{}", self.offset, self.timestamp.millis());
        throng_core::fingerprint(&[topic, &place]).parse().expect("32 digits are a key")
    }
}

/// The parser's complaint, without the value of the wrong type that it quotes.
fn unquoted(cause: &serde_json::Error) -> String {
    let cause = cause.to_string();
    match cause.strip_prefix("invalid type").and_then(|rest| rest.rsplit_once(", expected")) {
        Some((_, expected)) => format!("invalid type, expected{expected}"),
        None => cause,
    }
}
