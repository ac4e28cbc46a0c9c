//! Kinesis's JSON protocol.

use std::time::Duration;

use aws_smithy_runtime_api::client::orchestrator::HttpResponse;
use aws_smithy_types::base64;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Stream;
use super::limits::Fate;
use super::records::Records;
use super::rows::Record;
use super::shards::{self, Position};
use crate::wire;

const PUT_RECORDS_MAX: usize = 500;
const GET_RECORDS_MAX: usize = 10_000;
const THROTTLED: &str = "ProvisionedThroughputExceededException";

/// A status, an error code and a message.
struct Refusal(u16, &'static str, String);

type Outcome<T> = Result<T, Refusal>;

fn invalid(message: impl ToString) -> Refusal {
    Refusal(400, "InvalidArgumentException", message.to_string())
}

impl From<rusqlite::Error> for Refusal {
    fn from(cause: rusqlite::Error) -> Self {
        tracing::error!(%cause, "the embedded log failed");
        Self(500, "InternalFailureException", cause.to_string())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct PutRecords {
    records: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Entry {
    partition_key: String,
    explicit_hash_key: String,
    data: String,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Results {
    failed_record_count: usize,
    records: Vec<EntryResult>,
}

#[derive(Clone, Serialize)]
#[serde(untagged, rename_all_fields = "PascalCase")]
enum EntryResult {
    Stored { shard_id: String, sequence_number: String },
    Failed { error_code: &'static str },
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GetShardIterator {
    shard_id: String,
    shard_iterator_type: String,
    starting_sequence_number: Option<String>,
    timestamp: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GetRecords {
    shard_iterator: String,
    limit: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Page {
    records: Vec<Delivered>,
    next_shard_iterator: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Delivered {
    sequence_number: String,
    approximate_arrival_timestamp: f64,
    partition_key: String,
    data: String,
}

impl Stream {
    pub(super) fn perform(&self, action: &str, body: &[u8]) -> HttpResponse {
        match action {
            "PutRecords" => self.append(&mut self.shared.records.lock(), body),
            "GetRecords" => run(body, |request| self.get_records(request)),
            "GetShardIterator" => run(body, |request| self.get_shard_iterator(request)),
            "ListShards" => run(body, |_: serde::de::IgnoredAny| {
                Ok(json!({"Shards": self.shared.shards.lock().describe().collect::<Vec<_>>()}))
            }),
            _ => {
                let message = format!("the embedded log has no action {action:?}");
                wire::error(400, "UnknownOperationException", &message)
            }
        }
    }

    pub(super) fn append(&self, records: &mut Records, body: &[u8]) -> HttpResponse {
        run(body, |request| self.put_records(records, request))
    }

    fn put_records(&self, records: &mut Records, request: PutRecords) -> Outcome<Results> {
        if !(1..=PUT_RECORDS_MAX).contains(&request.records.len()) {
            return Err(invalid(format!("a call takes 1 to {PUT_RECORDS_MAX} records")));
        }
        let mut replies =
            vec![EntryResult::Failed { error_code: THROTTLED }; request.records.len()];
        let mut entries: Vec<_> = request.records.into_iter().enumerate().collect();
        self.limits.iter().for_each(|limits| limits.shuffle(&mut entries));
        let shards = self.shared.shards.lock();
        let (mut stored, arrived_at) = (Vec::new(), self.now());
        for (index, Entry { partition_key, explicit_hash_key, data }) in entries {
            let data = base64::decode(data).map_err(invalid)?;
            let shard = shards.route(explicit_hash_key.parse().map_err(invalid)?);
            let bytes = partition_key.len() + data.len();
            let fate = self.limits.as_ref().map_or(Fate::Stored, |it| it.fate(shard, bytes));
            let position = records.next_position(shard);
            replies[index] = match fate {
                Fate::Stored => EntryResult::Stored {
                    shard_id: shards::id(shard),
                    sequence_number: position.sequence(),
                },
                Fate::Throttled => EntryResult::Failed { error_code: THROTTLED },
                Fate::Failed { .. } => EntryResult::Failed { error_code: "InternalFailure" },
            };
            if let Fate::Stored | Fate::Failed { is_stored: true } = fate {
                stored.push(Record { position, arrived_at, partition_key, data });
            }
        }
        records.append(&stored)?;
        self.shared.appended.notify_one();
        let failed = replies.iter().filter(|reply| matches!(reply, EntryResult::Failed { .. }));
        Ok(Results { failed_record_count: failed.count(), records: replies })
    }

    /// An iterator is the sequence number after which it reads.
    fn get_shard_iterator(&self, request: GetShardIterator) -> Outcome<impl Serialize + use<>> {
        let (records, shards) = (self.shared.records.lock(), self.shared.shards.lock());
        let missing = || Refusal(400, "ResourceNotFoundException", request.shard_id.clone());
        let shard = shards.find(&request.shard_id).ok_or_else(missing)?;
        let given = request.starting_sequence_number.as_deref().and_then(Position::from_sequence);
        let given = given.filter(|position| position.shard == shard).map(|it| it.number);
        let time = request.timestamp.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let number = match (request.shard_iterator_type.as_str(), given, time) {
            ("TRIM_HORIZON", ..) => 0,
            ("LATEST", ..) => records.last_number(),
            ("AFTER_SEQUENCE_NUMBER", Some(number), _) => number,
            ("AT_SEQUENCE_NUMBER", Some(number), _) => (number - 1).max(0),
            ("AT_TIMESTAMP", _, Some(time)) => records.last_before(shard, time)?,
            (kind, ..) => return Err(invalid(format!("{kind} names no place in this shard"))),
        };
        Ok(json!({"ShardIterator": Position { shard, number }.sequence()}))
    }

    fn get_records(&self, request: GetRecords) -> Outcome<Page> {
        let after = Position::from_sequence(&request.shard_iterator);
        let after = after.ok_or_else(|| invalid("not an iterator of this stream"))?;
        let wanted = request.limit.unwrap_or(GET_RECORDS_MAX).min(GET_RECORDS_MAX);
        let limit = self.limits.as_ref().map_or(Some(wanted), |it| it.page(after.shard, wanted));
        let limit = limit.ok_or_else(|| Refusal(400, THROTTLED, "Rate exceeded".to_owned()))?;
        let (page, has_ended) = {
            let (records, shards) = (self.shared.records.lock(), self.shared.shards.lock());
            let page = records.read(after, limit)?;
            let has_ended = shards.is_closed(after.shard) && page.len() < limit;
            (page, has_ended)
        };
        let last = page.last().map_or(after, |record| record.position);
        let records = page.into_iter().map(|record| Delivered {
            sequence_number: record.position.sequence(),
            approximate_arrival_timestamp: record.arrived_at.as_secs_f64(),
            partition_key: record.partition_key,
            data: base64::encode(record.data),
        });
        let next_shard_iterator = (!has_ended).then(|| last.sequence());
        Ok(Page { records: records.collect(), next_shard_iterator })
    }
}

fn run<Request: DeserializeOwned, Reply: Serialize>(
    body: &[u8],
    action: impl FnOnce(Request) -> Outcome<Reply>,
) -> HttpResponse {
    match serde_json::from_slice(body).map_err(invalid).and_then(action) {
        Ok(reply) => wire::response(200, serde_json::to_vec(&reply).expect("replies are JSON")),
        Err(Refusal(status, code, message)) => wire::error(status, code, &message),
    }
}
