//! A topic without brokers, for the simulator and for tests on virtual time.

use anyhow::Result;
use async_trait::async_trait;
use parking_lot::Mutex;
use throng_core::Time;

use crate::{Fetched, Record, Topic};

pub struct MemoryTopic {
    name: &'static str,
    /// Gives the most records of the next fetch.
    fetch_size: Box<dyn Fn() -> usize + Send + Sync>,
    /// How often it has been made anew, and its partitions.
    contents: Mutex<(u32, Vec<Log>)>,
}

#[derive(Clone, Default)]
struct Log {
    start: i64,
    records: Vec<Record>,
}

impl MemoryTopic {
    pub fn new(
        name: &'static str,
        partitions: usize,
        fetch_size: impl Fn() -> usize + Send + Sync + 'static,
    ) -> Self {
        let contents = Mutex::new((0, vec![Log::default(); partitions]));
        Self { name, fetch_size: Box::new(fetch_size), contents }
    }

    pub fn produce(&self, partition: usize, timestamp: Time, value: impl ToString) {
        self.produce_keyed(partition, timestamp, "", value);
    }

    pub fn produce_keyed(
        &self,
        partition: usize,
        timestamp: Time,
        key: &str,
        value: impl ToString,
    ) {
        let records = &mut self.contents.lock().1[partition].records;
        let (offset, value) = (records.len() as i64, value.to_string().into());
        records.push(Record { offset, timestamp, key: key.to_owned().into(), value });
    }

    /// Drops every record, as the end of their retention does.
    pub fn expire(&self) {
        self.contents.lock().1.iter_mut().for_each(|log| log.start = log.records.len() as i64);
    }

    pub fn make_anew(&self) {
        let (lives, logs) = &mut *self.contents.lock();
        *lives += 1;
        logs.fill(Log::default());
    }
}

#[async_trait]
impl Topic for MemoryTopic {
    fn name(&self) -> &str {
        self.name
    }

    async fn ends(&self) -> Result<Vec<i64>> {
        Ok(self.contents.lock().1.iter().map(|log| log.records.len() as i64).collect())
    }

    async fn fetch(&self, partition: i32, offset: i64) -> Result<Fetched> {
        let (lives, logs) = &*self.contents.lock();
        let Log { start, records } = &logs[partition as usize];
        let from = offset.clamp(*start, records.len() as i64);
        let records: Vec<_> =
            records[from as usize..].iter().take((self.fetch_size)()).cloned().collect();
        Ok(Fetched {
            topic_id: lives.to_string(),
            from,
            next: from + records.len() as i64,
            records,
        })
    }
}
