//! The prefix of a resource's data keys.

use serde::{Deserialize, Serialize};

use super::Resource;
use crate::base::Id;
use crate::storage::{Partition, Table};

/// One life of an id. A resource made again after a delete has a new epoch, so neither old data
/// nor a late write can reach it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Scope {
    pub kind: String,
    pub id: Id,
    pub epoch: String,
}

impl Scope {
    pub fn new<R: Resource>(id: &Id, epoch: &str) -> Self {
        Self { kind: R::KIND.to_owned(), id: id.clone(), epoch: epoch.to_owned() }
    }

    pub fn partition(&self, area: &str, index: u32) -> Partition {
        let Self { kind, id, epoch } = self;
        Table::Main.partition(format!("{kind}/{id}/{epoch}/{area}/{index}"))
    }

    pub fn partitions(&self, area: &str, count: u32) -> impl Iterator<Item = Partition> {
        (0..count).map(move |index| self.partition(area, index))
    }
}

/// One sort of item, and how many partitions it is spread over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Area {
    pub name: String,
    #[serde(rename = "lanes")]
    pub partitions: u32,
}

impl Area {
    pub fn new(name: &str, partitions: u32) -> Self {
        Self { name: name.to_owned(), partitions }
    }
}
