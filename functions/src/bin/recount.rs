//! Copies one share of a large direct poll's ballots, for the recount that `tick` is making.

use throng_core::polls::copy_share;
use throng_functions::{Error, Lambda};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    let lambda = Lambda::start()?;
    lambda.consume(async |event| Ok(copy_share(&lambda.env, &event.payload).await?)).await
}
