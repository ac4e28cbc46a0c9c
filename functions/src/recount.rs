//! How `tick` invokes `recount`: with one signed request, which waits for the function's reply.

use aws_credential_types::provider::SharedCredentialsProvider;
use aws_smithy_runtime_api::client::http::SharedHttpConnector;
use throng_core::polls::{Copier, Share};
use throng_http::AwsService;

use crate::aws::Aws;
use crate::{Error, settings};

pub struct RecountFunction {
    url: String,
    region: String,
    credentials: SharedCredentialsProvider,
    http: SharedHttpConnector,
}

impl RecountFunction {
    pub fn of_stack(aws: &Aws) -> Option<Self> {
        let (lambda, name) =
            (aws.endpoint("LAMBDA", "lambda"), settings::optional("THRONG_RECOUNT_FUNCTION")?);
        Some(Self {
            url: format!("{lambda}/2015-03-31/functions/{name}/invocations"),
            region: aws.region.clone(),
            credentials: aws.credentials.clone(),
            http: aws.http.clone(),
        })
    }
}

#[async_trait::async_trait]
impl Copier for RecountFunction {
    async fn copy(&self, share: &Share) -> Result<bool, Error> {
        let Self { url, region, credentials, http } = self;
        let lambda = AwsService { name: "lambda", region, credentials, http };
        let headers = [("content-type", "application/json")];
        let (status, reply) = lambda.post((url, &headers), serde_json::to_string(share)?).await?;
        // A function's own failure comes as an object, inside a 200.
        match serde_json::from_slice(&reply) {
            Ok(is_complete) if status.is_success() => Ok(is_complete),
            _ => {
                let reply = String::from_utf8_lossy(&reply);
                let first_line = reply.split(r"\n").next().unwrap_or_default();
                Err(format!("Lambda answered {status}: {first_line}").into())
            }
        }
    }
}
