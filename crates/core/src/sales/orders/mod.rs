//! Orders: carts of units and seats, held, confirmed or given back.
//!
//! Every change to an order is one transaction with its units, guarded by the order's version, so it
//! happens once however many requests and ticks race for it.

mod acquire;
mod allocation;
mod amend;
pub(crate) mod areas;
mod batch;
mod cart;
pub(crate) mod census;
pub(crate) mod change;
mod create;
mod draw_pages;
mod draw_service;
mod entries;
pub(crate) mod erase;
mod handle;
pub(crate) mod holds;
mod id;
mod limits;
pub(crate) mod line;
pub(crate) mod line_service;
mod links;
mod list;
mod numbering;
mod record;
mod resync;
pub(crate) mod retire;
mod rush;
mod schedule;
mod settle;
mod state;
mod step;
mod stored;
mod transaction;
mod transitions;
mod view;

pub use amend::{Amendment, amend};
pub use cart::{Cart, CartItem};
pub use create::place;
pub use erase::ERASURE_PREFIX;
pub use handle::{Cancellation, cancel, confirm, extend, get};
pub use id::OrderId;
pub(crate) use line::line_depths;
pub use list::{Filter, list};
// For the consumers of the table's stream.
#[doc(hidden)]
pub use record::{LineItem, Order};
pub use resync::{Resynced, resync};
pub use state::{Reason, State};
pub use stored::FORMAT;
pub use view::OrderView;
