//! Taking the committed records out of the batches that a broker sends.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::Read;

use anyhow::Result;
use bytes::{Buf, Bytes};
use kafka_protocol::messages::fetch_response::PartitionData;
use kafka_protocol::records::{Compression, RecordBatchDecoder, RecordSet, TimestampType};
use ruzstd::decoding::StreamingDecoder;
use throng_core::Time;

use crate::Record;

/// Where a batch's header has the fields that the decoder leaves out.
const LENGTH_AT: usize = 8;
const COMPRESSION_AT: usize = 22;
const LAST_OFFSET_DELTA_AT: usize = 23;
const MAX_TIMESTAMP_AT: usize = 35;

/// The key of the marker that ends an aborted transaction: its version and its type.
const ABORT: &[u8] = &[0, 0, 0, 0];

/// Gives the records from offset `from` on, and the offset after the last whole batch.
pub fn committed(data: PartitionData, from: i64) -> Result<(Vec<Record>, i64)> {
    // The broker sends aborted records too, and says where each such transaction began.
    let mut aborted = data.aborted_transactions.unwrap_or_default();
    aborted.sort_by_key(|it| Reverse(it.first_offset));
    let (mut bytes, mut aborting) = (data.records.unwrap_or_default(), HashSet::new());
    let (mut records, mut next) = (Vec::new(), from);
    while let Some(batch) = whole_batch(&mut bytes) {
        let decoded = decode(&mut batch.clone())?.records;
        // Compaction can take a batch's last records, or all, and leaves this as it was.
        let last = (&batch[..]).get_i64() + i64::from((&batch[LAST_OFFSET_DELTA_AT..]).get_i32());
        next = next.max(last + 1);
        while let Some(begun) = aborted.pop_if(|it| it.first_offset <= last) {
            aborting.insert(begun.producer_id.0);
        }
        for record in decoded {
            if record.control && record.key.as_deref() == Some(ABORT) {
                aborting.remove(&record.producer_id);
            }
            let is_aborted = record.transactional && aborting.contains(&record.producer_id);
            if record.control || is_aborted || record.offset < from {
                continue;
            }
            let timestamp = Time::from_millis(match record.timestamp_type {
                TimestampType::Creation => record.timestamp,
                TimestampType::LogAppend => (&batch[MAX_TIMESTAMP_AT..]).get_i64(),
            });
            let [key, value] = [record.key, record.value].map(Option::unwrap_or_default);
            records.push(Record { offset: record.offset, timestamp, key, value });
        }
    }
    Ok((records, next))
}

/// The decoder's own zstd is a large C library to build.
fn decode(batch: &mut Bytes) -> Result<RecordSet> {
    let unzstd = |packed: &mut Bytes, _: Compression| -> Result<Bytes> {
        let (mut packed, mut plain) = (&packed[..], Vec::new());
        while !packed.is_empty() {
            StreamingDecoder::new(&mut packed)?.read_to_end(&mut plain)?;
        }
        Ok(plain.into())
    };
    let is_zstd = batch.get(COMPRESSION_AT).is_some_and(|bits| bits & 7 == Compression::Zstd as u8);
    RecordBatchDecoder::decode_with_custom_compression(batch, is_zstd.then_some(unzstd))
}

/// A broker may cut the last one short.
fn whole_batch(bytes: &mut Bytes) -> Option<Bytes> {
    let length = LENGTH_AT + 4 + bytes.get(LENGTH_AT..LENGTH_AT + 4)?.get_u32() as usize;
    (length <= bytes.len()).then(|| bytes.split_to(length))
}
