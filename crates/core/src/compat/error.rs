//! Every way that an operation can fail, grouped by what its caller should do next.

use std::fmt::Display;
use std::time::Duration;

use crate::Id;
use crate::base::Error as Inner;
use crate::base::FoundState;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    // Mend the request.
    #[error("{field}: {cause}")]
    Invalid { field: String, cause: String },
    #[error("this needs a valid bearer token")]
    Unauthenticated,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("{0} does not exist")]
    NotFound(String),
    #[error("this Idempotency-Key was used for a different request")]
    KeyReused,

    // A final answer: this request stored nothing.
    #[error("{0} already exists with other settings")]
    AlreadyExists(String),
    #[error("this voter has already cast a different ballot")]
    AlreadyVoted,
    #[error("it has not opened yet")]
    NotOpen,
    #[error("it is paused")]
    Paused,
    #[error("it has closed")]
    Closed,
    #[error("stock {stock} has only {available} available")]
    SoldOut { stock: Id, available: u64 },
    #[error("stock {stock} no longer has {}", .seats.join(", "))]
    SeatTaken { stock: Id, seats: Vec<Id> },
    #[error("stock {stock} allows each buyer {limit}")]
    LimitReached { stock: Id, limit: u64 },
    #[error("it is {state}: {why}")]
    WrongState { state: &'static str, why: String },

    // Certainly not applied: send it again later.
    #[error("too many requests from this address or device")]
    RateLimited { retry_after: Duration },
    #[error("the store is busy; nothing was applied")]
    Busy,

    /// The write may have been applied, or may still be.
    #[error("the store did not answer in time; this may have been applied")]
    OutcomeUnknown { safe_to_repeat: bool },

    /// A fault in the deployment or in Throng, such as a missing table or permission.
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub fn invalid(field: impl Display, cause: impl Display) -> Self {
        Self::Invalid { field: field.to_string(), cause: cause.to_string() }
    }

    /// Whether the store's trouble, and not the request, was the cause.
    pub fn is_trouble(&self) -> bool {
        matches!(self, Self::Busy | Self::OutcomeUnknown { .. } | Self::Internal(_))
    }
}

/// Defines the conversions each way, given the variants that are the same on both sides.
macro_rules! same {
    ($($variant:ident $({ $($named:ident),* })? $(($one:ident))?;)*) => {
        impl From<Inner> for Error {
            fn from(error: Inner) -> Self {
                match error {
                    $(Inner::$variant $({ $($named),* })? $(($one))? => Self::$variant $({ $($named),* })? $(($one))?,)*
                    Inner::WrongState { state, why } => Self::WrongState { state: state.as_str(), why },
                    Inner::NotOpen { .. } => Self::NotOpen,
                    Inner::NoVotesLeft { .. } => Self::AlreadyVoted,
                    Inner::LaterFormat { .. } => Self::Internal(error.to_string()),
                }
            }
        }

        impl From<Error> for Inner {
            fn from(error: Error) -> Self {
                match error {
                    $(Error::$variant $({ $($named),* })? $(($one))? => Self::$variant $({ $($named),* })? $(($one))?,)*
                    Error::WrongState { state, why } => Self::WrongState { state: FoundState::named(state), why },
                    Error::NotOpen => Self::NotOpen { opens_at: None },
                }
            }
        }
    };
}

same! {
    Invalid { field, cause };
    Unauthenticated;
    Forbidden(why);
    NotFound(what);
    KeyReused;
    AlreadyExists(what);
    AlreadyVoted;
    Paused;
    Closed;
    SoldOut { stock, available };
    SeatTaken { stock, seats };
    LimitReached { stock, limit };
    RateLimited { retry_after };
    Busy;
    OutcomeUnknown { safe_to_repeat };
    Internal(cause);
}
