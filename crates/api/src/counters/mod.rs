//! The routes of counters and likes.

mod bulk;
mod groups;
mod ids;
mod likes;
mod values;

use crate::route::{Function, Table};

#[inline(always)]
pub(crate) fn routes(function: Function, table: &mut impl Table) {
    values::routes(function, table);
    likes::routes(function, table);
    groups::routes(function, table);
    bulk::routes(function, table);
}
