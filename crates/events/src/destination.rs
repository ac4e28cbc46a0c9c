//! What an adapter must do.

use async_trait::async_trait;
use throng_core::events::Event;

/// An event, ready to be sent.
pub struct Message {
    pub event: Event,
    /// JSON: `{type, timestamp, data}`.
    pub body: String,
}

/// Taken, or why not. The cause is logged and stored, so it holds no secret and no buyer.
pub type Outcome = Result<(), String>;

#[derive(Clone, Copy)]
pub struct Width {
    pub messages_per_call: usize,
    pub calls_at_once: usize,
}

#[async_trait]
pub trait Destination: Send + Sync {
    /// Its kept events are filed under this.
    fn name(&self) -> &'static str;

    fn width(&self) -> Width;

    /// Makes one try, and gives each message's outcome in order, or one cause for all. Its caller
    /// sets the time limit. No two of the messages have the same subject.
    async fn send(&self, messages: &[&Message]) -> Result<Vec<Outcome>, String>;
}
