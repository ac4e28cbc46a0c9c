use crate::harness::*;

async fn create(app: &App, id: &str, settings: Value) -> Reply {
    app.admin().put(format!("/v1/stocks/{id}?dormant=true"), settings).await
}

async fn copies(app: &App, id: &str) -> usize {
    let (items, prefix) = (app.stored_items().await, format!("stock/{id}/copy/"));
    let states = items.iter().filter(|item| item["sk"].as_s().unwrap() == "state");
    states.filter(|item| item["pk"].as_s().unwrap().starts_with(&prefix)).count()
}

#[tokio::test]
async fn a_dormant_stock_has_one_copy_until_a_buyer_comes_even_too_early() {
    let app = App::start().await;
    let later = json!({"quantity": 5, "opens_at": app.in_seconds(60)});
    create(&app, "mug", json!({"quantity": 5})).await.is(201).has(json!({"available": 5}));
    let version = create(&app, "cap", later.clone()).await.is(201).string("version");
    app.admin().put("/v1/stocks/cap", later).await.is(200);
    create(&app, "mug", json!({"quantity": 6})).await.fails(409, "already_exists");
    assert_eq!(app.admin().list("/v1/stocks").await.len(), 2);
    wait(3.0).await;
    assert_eq!((copies(&app, "mug").await, copies(&app, "cap").await), (1, 1));

    app.buy("ana", "mug", 2).await.is(201);
    app.buy("ana", "cap", 1).key("cap").await.fails(409, "not_open");
    wait(3.0).await;
    assert_eq!((copies(&app, "mug").await, copies(&app, "cap").await), (12, 12));
    create(&app, "mug", json!({"quantity": 5})).await.is(200).has(json!({"available": 3}));
    app.admin().get("/v1/stocks/cap?consistent=true").await.has(json!({"version": version}));
}

#[tokio::test]
async fn a_dormant_stock_can_be_changed_and_deleted_and_a_hot_one_is_never_dormant() {
    let app = App::start().await;
    for id in ["changed", "deleted"] {
        create(&app, id, json!({"quantity": 5})).await.is(201);
    }
    create(&app, "hot", json!({"quantity": 5, "peak_per_second": 5_000})).await.is(201);
    assert_eq!(copies(&app, "hot").await, 12);

    app.admin().patch("/v1/stocks/changed", json!({"paused": true})).await.is(200);
    assert_eq!(copies(&app, "changed").await, 12);
    app.admin().delete("/v1/stocks/deleted").await.is(202);
    assert_eq!(copies(&app, "deleted").await, 0);
    app.buy("ana", "changed", 1).await.fails(409, "paused");
    app.buy("ana", "deleted", 1).await.fails(404, "not_found");
}
