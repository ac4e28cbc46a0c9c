//! Has dynoxide perform a request, with all of DynamoDB's rules.

use aws_smithy_runtime_api::client::orchestrator::HttpResponse;
use dynoxide::actions::vector_lifecycle::VectorIndexLifecycle;
use dynoxide::actions::*;
use dynoxide::storage::Storage;
use futures::FutureExt;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::disk::transaction;
use crate::wire;

pub(super) fn perform(db: &Storage, action: &str, body: &[u8]) -> dynoxide::Result<HttpResponse> {
    // dynoxide begins transactions of its own.
    transaction::commit(db.conn())?;
    let vectors = &VectorIndexLifecycle::new();
    match action {
        "GetItem" => run(body, |it| get_item::execute(db, it)),
        "PutItem" => run(body, |it| put_item::execute(db, it)),
        "UpdateItem" => run(body, |it| update_item::execute(db, it)),
        "DeleteItem" => run(body, |it| delete_item::execute(db, it)),
        "Query" => run(body, |it| query::execute(db, it)),
        "Scan" => run(body, |it| scan::execute(db, it)),
        "BatchGetItem" => run(body, |it| batch_get_item::execute(db, it)),
        "BatchWriteItem" => run(body, |it| batch_write_item::execute(db, it)),
        "BatchExecuteStatement" => run(body, |it| batch_execute_statement::execute(db, it)),
        "TransactGetItems" => run(body, |it| transact_get_items::execute(db, it)),
        "TransactWriteItems" => run(body, |it| transact_write_items::execute(db, it)),
        "CreateTable" => run(body, |it| create_table::execute(db, it)),
        "DeleteTable" => run(body, |it| delete_table::execute(db, it, vectors)),
        "DescribeTable" => run(body, |it| describe_table::execute(db, it, vectors)),
        "UpdateTable" => run(body, |it| update_table::execute(db, it, vectors)),
        "ListTables" => run(body, |it| list_tables::execute(db, it)),
        "UpdateTimeToLive" => run(body, |it| update_time_to_live::execute(db, it)),
        "DescribeTimeToLive" => run(body, |it| describe_time_to_live::execute(db, it)),
        "ListStreams" => run(body, |it| list_streams::execute(db, it)),
        "DescribeStream" => run(body, |it| describe_stream::execute(db, it)),
        "GetShardIterator" => run(body, |it| get_shard_iterator::execute(db, it)),
        "GetRecords" => run(body, |it| get_records::execute(db, it)),
        _ => Ok(wire::error(
            400,
            "UnknownOperationException",
            &format!("the embedded store has no action {action:?}"),
        )),
    }
}

fn run<Request: DeserializeOwned, Reply: Serialize, F: Future<Output = dynoxide::Result<Reply>>>(
    body: &[u8],
    action: impl FnOnce(Request) -> F,
) -> dynoxide::Result<HttpResponse> {
    let request = match serde_json::from_slice(body) {
        Ok(request) => request,
        Err(error) => return Ok(wire::error(400, "ValidationException", &error.to_string())),
    };
    let reply = action(request).now_or_never().expect("over SQLite, an action never waits")?;
    Ok(wire::response(200, serde_json::to_vec(&reply).expect("replies are JSON")))
}
