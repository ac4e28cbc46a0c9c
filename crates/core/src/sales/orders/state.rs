//! The states of an order, and the reasons for which one is refused.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::FoundState;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = OrderState)]
pub enum State {
    Queued,
    Held,
    Confirmed,
    Cancelled,
    Expired,
    Refused,
}

/// Why a line refused an order, or why a late payment found nothing to reacquire and cancelled it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = OrderReason)]
pub enum Reason {
    SoldOut,
    LimitReached,
    SeatTaken,
    TimedOut,
}

impl From<State> for FoundState {
    fn from(state: State) -> Self {
        match state {
            State::Queued => Self::Queued,
            State::Held => Self::Held,
            State::Confirmed => Self::Confirmed,
            State::Cancelled => Self::Cancelled,
            State::Expired => Self::Expired,
            State::Refused => Self::Refused,
        }
    }
}

impl State {
    pub fn as_str(self) -> &'static str {
        FoundState::from(self).as_str()
    }
}

impl std::str::FromStr for State {
    type Err = serde::de::value::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(text))
    }
}

impl Reason {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::SoldOut => "sold_out",
            Self::LimitReached => "limit_reached",
            Self::SeatTaken => "seat_taken",
            Self::TimedOut => "timed_out",
        }
    }
}
