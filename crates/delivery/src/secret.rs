//! Reading from Secrets Manager.

use std::time::Duration;

use aws_sdk_secretsmanager::Client;
use aws_sdk_secretsmanager::error::DisplayErrorContext;
use tokio::time::timeout;

/// A function in a VPC with no route to Secrets Manager gets no answer at all.
const TIMEOUT: Duration = Duration::from_secs(5);

pub struct Secret {
    pub client: Client,
    pub arn: String,
}

impl Secret {
    /// Its present value. A failure says why, and holds nothing of the secret.
    pub async fn read(&self) -> Result<String, String> {
        let request = self.client.get_secret_value().secret_id(&self.arn);
        let cause = match timeout(TIMEOUT, request.send()).await {
            Ok(Ok(secret)) => return Ok(secret.secret_string.unwrap_or_default()),
            Ok(Err(error)) => match error.as_service_error() {
                Some(answer) => answer.to_string(),
                // A reply that could not be parsed is left out: it holds the secret.
                None if error.raw_response().is_some() => error.to_string(),
                None => DisplayErrorContext(error).to_string(),
            },
            Err(_) => "Secrets Manager did not answer; is there a route to it?".to_owned(),
        };
        Err(format!("cannot read the secret {}: {cause}", self.arn))
    }
}
