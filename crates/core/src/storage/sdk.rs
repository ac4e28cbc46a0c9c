//! Setting up the AWS SDK's clients, and sending a request through one.

use aws_runtime::invocation_id::InvocationIdInterceptor;
use aws_runtime::request_info::RequestInfoInterceptor;
use aws_runtime::user_agent::UserAgentInterceptor;
use aws_sdk_dynamodb::config::interceptors::{
    BeforeSerializationInterceptorContextRef, BeforeTransmitInterceptorContextMut,
};
use aws_sdk_dynamodb::config::{ConfigBag, Intercept, RuntimeComponents};
use aws_sdk_dynamodb::error::{BoxError, SdkError};
use aws_smithy_runtime_api::client::interceptors::{disable_interceptor, dyn_dispatch_hint};
use futures::FutureExt;
use futures::future::BoxFuture;

/// A client of `$sdk` that sends each call once, with no timeout of its own. It does not correct for
/// a wrong clock, since Throng needs a right one.
macro_rules! single_try_client {
    ($sdk:ident, $config:expr) => {{
        use $sdk::config::{BehaviorVersion, StalledStreamProtectionConfig, retry, timeout};
        let config = ($config.behavior_version(BehaviorVersion::latest()))
            .retry_config(retry::RetryConfig::disabled())
            .timeout_config(timeout::TimeoutConfig::disabled())
            .stalled_stream_protection(StalledStreamProtectionConfig::disabled())
            .disable_clock_skew_correction(true)
            .interceptor($crate::storage::sdk::FewerHeaders);
        $sdk::Client::from_conf(config.build())
    }};
}
pub(super) use single_try_client;

/// Leaves out the headers that report on the SDK and its retries, which it would build for each call.
#[derive(Debug)]
pub(super) struct FewerHeaders;

#[dyn_dispatch_hint]
impl Intercept for FewerHeaders {
    fn name(&self) -> &'static str {
        "FewerHeaders"
    }

    fn read_before_execution(
        &self,
        _: &BeforeSerializationInterceptorContextRef<'_>,
        config: &mut ConfigBag,
    ) -> Result<(), BoxError> {
        (config.interceptor_state())
            .store_put(disable_interceptor::<UserAgentInterceptor>("ours is constant"))
            .store_put(disable_interceptor::<InvocationIdInterceptor>("there is one try"))
            .store_put(disable_interceptor::<RequestInfoInterceptor>("there is one try"));
        Ok(())
    }

    fn modify_before_transmit(
        &self,
        context: &mut BeforeTransmitInterceptorContextMut<'_>,
        _: &RuntimeComponents,
        _: &mut ConfigBag,
    ) -> Result<(), BoxError> {
        let agent = concat!("throng/", env!("CARGO_PKG_VERSION"));
        context.request_mut().headers_mut().insert("user-agent", agent);
        Ok(())
    }
}

pub(crate) type Sent<Output, Error> = BoxFuture<'static, Result<Output, SdkError<Error>>>;

/// A request's `send`, boxed in a plain function. The SDK's futures are many kilobytes each, and
/// their code would otherwise be compiled again into every crate that awaits one of ours.
pub(crate) trait Dispatch {
    const ACTION: &'static str;

    type Output;
    type Error;

    fn dispatch(self) -> Sent<Self::Output, Self::Error>;
}

macro_rules! dispatch {
    ($sdk:ident: $($module:ident::{$builder:ident, $output:ident, $error:ident},)*) => {$(
        impl Dispatch for $sdk::operation::$module::builders::$builder {
            const ACTION: &'static str = stringify!($module);

            type Output = $sdk::operation::$module::$output;
            type Error = $sdk::operation::$module::$error;

            #[inline(never)]
            fn dispatch(self) -> Sent<Self::Output, Self::Error> {
                self.send().boxed()
            }
        }
    )*};
}

dispatch! {
    aws_sdk_dynamodb:
    batch_execute_statement::{BatchExecuteStatementFluentBuilder, BatchExecuteStatementOutput, BatchExecuteStatementError},
    batch_get_item::{BatchGetItemFluentBuilder, BatchGetItemOutput, BatchGetItemError},
    batch_write_item::{BatchWriteItemFluentBuilder, BatchWriteItemOutput, BatchWriteItemError},
    delete_item::{DeleteItemFluentBuilder, DeleteItemOutput, DeleteItemError},
    get_item::{GetItemFluentBuilder, GetItemOutput, GetItemError},
    put_item::{PutItemFluentBuilder, PutItemOutput, PutItemError},
    query::{QueryFluentBuilder, QueryOutput, QueryError},
    scan::{ScanFluentBuilder, ScanOutput, ScanError},
    transact_get_items::{TransactGetItemsFluentBuilder, TransactGetItemsOutput, TransactGetItemsError},
    transact_write_items::{TransactWriteItemsFluentBuilder, TransactWriteItemsOutput, TransactWriteItemsError},
    update_item::{UpdateItemFluentBuilder, UpdateItemOutput, UpdateItemError},
}

dispatch! {
    aws_sdk_kinesis:
    get_records::{GetRecordsFluentBuilder, GetRecordsOutput, GetRecordsError},
    get_shard_iterator::{GetShardIteratorFluentBuilder, GetShardIteratorOutput, GetShardIteratorError},
    list_shards::{ListShardsFluentBuilder, ListShardsOutput, ListShardsError},
    put_records::{PutRecordsFluentBuilder, PutRecordsOutput, PutRecordsError},
}
