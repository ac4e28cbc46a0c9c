//! Counters and likes. A counter needs no set-up: it is one item while it is quiet, and widens by
//! itself under load.
//!
//! Its value is the sum of its shards, which take direct writes, and of its log lanes' checkpoints,
//! which take buffered ones. Both only ever grow in number, so it can change between the two.

mod add;
mod buffered;
mod control;
mod counter;
mod dedup;
mod erased;
mod erasure_pass;
mod erasure_queue;
mod export;
mod follow;
mod group;
mod group_control;
mod group_name;
mod group_store;
mod history;
mod import;
mod import_step;
mod like;
mod likers;
mod rules;
mod scan;
mod shard;
mod shard_choice;
mod state;
mod top;
mod top_board;
mod top_nomination;
mod top_ranker;
mod update;
mod view;
mod widen;
mod write;

pub use add::{Adds, add, add_batch, add_batch_for, add_for};
pub use control::{Settings, SettingsView, configure, delete, shards_for};
pub use counter::BATCH_MAX;
pub(crate) use counter::Counter;
pub(crate) use erasure_pass::{Eraser, waiting_erasures};
pub(crate) use erasure_queue::erase_likes;
pub use export::{CounterValue, export};
pub use follow::follow;
pub use group::{CounterGroup, GroupSettings, UserRateLimit};
pub use group_control::{delete_group, list_groups, put_group, read_group};
pub use group_name::GroupName;
pub use history::Window;
pub use import::{IMPORT_USERS_MAX, Import, import};
pub use like::{liked, liked_in_feed, replay_like, set_liked};
pub use likers::{CounterLike, Liker, export_likes, likers};
pub use rules::{Choices, Rules};
pub use top::{TOP_MAX, Top, follow_top, top};
pub(crate) use top_ranker::Ranker;
pub use view::{CounterView, Values, read, read_in, read_many, read_many_in};
pub use write::Counted;
