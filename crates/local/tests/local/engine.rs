use std::time::Duration;

use aws_sdk_dynamodb::error::ProvideErrorMetadata;
use aws_sdk_dynamodb::operation::update_item::UpdateItemError;
use aws_sdk_dynamodb::types::ReturnValuesOnConditionCheckFailure::AllOld;
use aws_sdk_dynamodb::types::{AttributeValue, TimeToLiveSpecification};
use throng_local::{Damage, Engine, endpoint_config};
use tokio::net::TcpListener;

use crate::table::{TABLE, add, add_in_transaction, client, count, create, key, number};

#[tokio::test]
async fn a_failed_condition_returns_the_item() {
    let client = client(Engine::memory().sdk_config());
    create(&client).await;
    add(&client, "a").send().await.unwrap();

    let again = add(&client, "a")
        .condition_expression("attribute_not_exists(pk)")
        .return_values_on_condition_check_failure(AllOld);
    match again.send().await.unwrap_err().into_service_error() {
        UpdateItemError::ConditionalCheckFailedException(failed) => {
            assert_eq!(number(&failed.item.unwrap()), 1);
        }
        other => panic!("{other:?}"),
    }
}

#[tokio::test(start_paused = true)]
async fn a_token_makes_a_transaction_repeatable_for_ten_minutes() {
    let client = client(Engine::memory().sdk_config());
    create(&client).await;
    let send = |pk| {
        let transaction = client.transact_write_items().transact_items(add_in_transaction(pk));
        transaction.client_request_token("token").send()
    };

    for _ in 0..5 {
        send("a").await.unwrap();
    }
    assert_eq!(count(&client, "a").await, 1);
    assert_eq!(send("b").await.unwrap_err().code(), Some("IdempotentParameterMismatchException"));

    tokio::time::sleep(Duration::from_secs(601)).await;
    send("a").await.unwrap();
    assert_eq!(count(&client, "a").await, 2);
}

#[tokio::test]
async fn a_file_keeps_its_items_and_serves_them_over_http() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("store.db");
    let first = client(Engine::open(&path).unwrap().sdk_config());
    create(&first).await;
    add(&first, "a").send().await.unwrap();
    drop(first);

    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(Engine::open(&path).unwrap().serve(listener));
    assert_eq!(count(&client(endpoint_config(&url)), "a").await, 1);
}

#[tokio::test]
async fn a_garbled_item_is_not_taken_for_absent_while_its_file_is_being_checked() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("store.db");
    let engine = Engine::open(&path).unwrap();
    let client = client(engine.sdk_config());
    create(&client).await;
    add(&client, "a").send().await.unwrap();
    let garble = format!("UPDATE {TABLE} SET item_json = '#' || item_json");
    rusqlite::Connection::open(&path).unwrap().execute_batch(&garble).unwrap();

    let check = engine.check_in_use();
    add(&client, "b").send().await.unwrap();
    add(&client, "a").send().await.unwrap_err();
    assert!(engine.fault().is_some());
    assert!(matches!(check.await, Err(Damage::Corrupt(_))));
}

#[tokio::test]
async fn a_sweep_deletes_only_the_items_whose_time_has_passed() {
    let engine = Engine::memory();
    let client = client(engine.sdk_config());
    create(&client).await;
    let ttl = TimeToLiveSpecification::builder().attribute_name("ttl").enabled(true).build();
    let enable = client.update_time_to_live().table_name(TABLE);
    enable.time_to_live_specification(ttl.unwrap()).send().await.unwrap();
    for (name, ttl) in [("ttl", "5"), ("ttl", "99999999999"), ("other", "5")] {
        for number in 0..60 {
            let put = client.put_item().table_name(TABLE);
            let put = put.set_item(Some(key(&format!("{name} {ttl}"), &number.to_string())));
            put.item(name, AttributeValue::N(ttl.into())).send().await.unwrap();
        }
    }

    assert_eq!(engine.sweep_ttl().unwrap(), 60);
    let left = client.scan().table_name(TABLE).send().await.unwrap().items.unwrap();
    assert_eq!(left.len(), 120);
    assert!(left.iter().all(|item| item["pk"].as_s().unwrap() != "ttl 5"));
}

#[test]
fn a_file_that_cannot_be_opened_is_named() {
    let directory = tempfile::tempdir().unwrap();
    let error = Engine::open(directory.path().join("missing/store.db")).unwrap_err();
    assert!(error.to_string().contains("missing/store.db"), "{error}");
}
