//! The states of a seat, and the moves between them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::Id;
use crate::sales::stocks::Stock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[schema(as = SeatState)]
pub enum Seat {
    Free,
    Held,
    Sold,
    /// Withdrawn, or never in the stock.
    #[serde(rename = "withdrawn")]
    Absent,
    /// Owned by another stock of the same plan.
    Elsewhere,
}

impl Seat {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Held => "held",
            Self::Sold => "sold",
            Self::Absent => "withdrawn",
            Self::Elsewhere => "elsewhere",
        }
    }

    /// Whether it counts in the stock's total.
    pub(crate) fn is_in_stock(self) -> bool {
        matches!(self, Self::Free | Self::Held | Self::Sold)
    }

    /// The state in which the seats of the stock's plan begin.
    pub(super) fn first(stock: &Stock) -> Self {
        if stock.plan.is_some() { Self::Elsewhere } else { Self::Free }
    }

    /// A list's first owner can add seats to its plan, so to the others any name may be one of those.
    pub(super) fn unwritten(stock: &Stock, seat: &Id) -> Self {
        let shares_a_list = stock.plan.is_some() && !stock.has_rows();
        let is_in_plan = shares_a_list || stock.hall().position_of(seat).is_some();
        if is_in_plan { Self::first(stock) } else { Self::Absent }
    }
}

/// A seat as it is stored.
#[derive(Clone)]
pub(crate) struct Status {
    pub state: Seat,
    /// The order that holds it. A named seat also remembers the order that bought it.
    pub order: String,
}

impl From<Seat> for Status {
    fn from(state: Seat) -> Self {
        Self { state, order: String::new() }
    }
}

/// A change of one seat's state.
#[derive(Clone)]
pub(crate) struct Move {
    pub seat: Id,
    pub from: Seat,
    pub to: Status,
}

impl Move {
    pub fn new(seat: &Id, (from, to): (Seat, Seat), order: &str) -> Self {
        let order = if matches!(to, Seat::Held | Seat::Sold) { order } else { "" };
        Self { seat: seat.clone(), from, to: Status { state: to, order: order.to_owned() } }
    }
}
