//! A certified poll's exclusions, as an auditor checks them.
//!
//! It follows docs/guides/audit.md and shares no code with the recount that it checks.

use std::collections::HashMap;

use anyhow::Context;
use futures::TryStreamExt;
use sha2::{Digest, Sha256};
use throng_core::polls::{ExclusionRecord, Network, Receipt};
use throng_core::{Id, Time};

use super::show::Poll;
use crate::client::{self, Api};

#[derive(Default)]
pub struct Exclusions {
    records: Vec<ExclusionRecord>,
    /// Of the records that are in force, in order, each with its record's place.
    receipts: Vec<(Receipt, usize)>,
    /// Where among those the last search ended. Ballots come in order, so most end there too.
    searched: usize,
    /// The same as `receipts`, with the places of the records that name each.
    networks: HashMap<Network, Vec<usize>>,
}

pub async fn list(api: &Api, poll: &Id) -> Result<Vec<ExclusionRecord>, client::Error> {
    api.list(format!("/polls/{poll}/exclusions"), 10).try_collect().await
}

impl Exclusions {
    pub fn new(records: Vec<ExclusionRecord>) -> Self {
        let (mut receipts, mut networks) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (at, record) in records.iter().enumerate().filter(|(_, it)| it.revoked.is_none()) {
            receipts.extend(record.receipts.iter().map(|&it| (it, at)));
            record.networks.iter().for_each(|&it| networks.entry(it).or_default().push(at));
        }
        receipts.sort_unstable();
        Self { records, receipts, searched: 0, networks }
    }

    /// Nothing if the result does not cover them, or if this token may read only the result.
    pub async fn fetch(api: &Api, poll: &Poll) -> anyhow::Result<Option<Self>> {
        if poll.exclusions_digest().is_none() {
            return Ok(None);
        }
        match list(api, &poll.id).await {
            Err(error) if matches!(error.status(), Some(401 | 403)) => Ok(None),
            records => Ok(Some(Self::new(records.context("cannot list the exclusions")?))),
        }
    }

    pub fn records(&self) -> &[ExclusionRecord] {
        &self.records
    }

    /// Those of the exclusions in force that cover a ballot.
    pub fn reasons(
        &mut self,
        receipt: Receipt,
        network: Option<Network>,
        cast_at: Time,
    ) -> Vec<&str> {
        let (before, after) = self.receipts.split_at(self.searched);
        if before.last().is_some_and(|it| it.0 >= receipt)
            || after.first().is_some_and(|it| it.0 < receipt)
        {
            self.searched = self.receipts.partition_point(|it| it.0 < receipt);
        }
        let spans = |&at: &usize| {
            let ExclusionRecord { from, to, .. } = self.records[at];
            from.is_none_or(|from| from <= cast_at) && to.is_none_or(|to| cast_at <= to)
        };
        let named =
            self.receipts[self.searched..].iter().take_while(|it| it.0 == receipt).map(|it| it.1);
        let of_network = network.and_then(|it| self.networks.get(&it));
        let spanning = of_network.into_iter().flatten().copied().filter(spans);
        named.chain(spanning).map(|at| self.records[at].reason.as_str()).collect()
    }

    pub fn digest(&self) -> String {
        let time = |time: Option<Time>| time.map(|it| it.to_string()).unwrap_or_default();
        let mut hasher = Sha256::new();
        for record in &self.records {
            let revoked = record.revoked.as_ref();
            let line = [
                record.id.clone(),
                Vec::from_iter(record.receipts.iter().map(Receipt::to_string)).join(","),
                Vec::from_iter(record.networks.iter().map(Network::to_string)).join(","),
                time(record.from),
                time(record.to),
                time(Some(record.at)),
                time(revoked.map(|it| it.at)),
                hex::encode(&record.reason),
                hex::encode(record.by.as_str()),
                hex::encode(revoked.map_or("", |it| it.by.as_str())),
            ];
            hasher.update(line.join("\t") + "\n");
        }
        hex::encode(hasher.finalize())
    }
}
