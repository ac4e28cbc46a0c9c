use crate::harness::*;

fn seats(seats: &[&str]) -> Value {
    json!([{"stock": "hall", "seats": seats}])
}

fn amend(caller: Caller, order: &Reply, key: &str, amendment: Value) -> Call {
    caller.post(format!("/v1/orders/{}/amend", order.string("id")), amendment).key(key)
}

#[tokio::test]
async fn a_held_seat_is_swapped_whole_or_not_at_all() {
    let app = App::start().await;
    let hall = json!({"seats": ["A1", "A2", "A3", "A4"], "hold_seconds": 60, "writers": "users"});
    app.create_stock("hall", hall).await;
    let order = app.order("ana", seats(&["A1", "A2"])).await.is(201);
    app.order("ben", seats(&["A4"])).await.is(201);
    let swap = |by, key, seat| {
        amend(app.user(by), &order, key, json!({"remove": seats(&["A1"]), "add": seats(&[seat])}))
    };

    swap("ana", "1", "A4").await.fails(409, "seat_taken");
    swap("ben", "1", "A3").await.fails(404, "not_found");
    let swapped =
        swap("ana", "1", "A3").await.is(200).has(json!({"expires_at": order["expires_at"]}));
    assert_eq!(swapped["items"], json!([{"stock": "hall", "quantity": 2, "seats": ["A2", "A3"]}]));
    assert!(!swapped.replayed() && swap("ana", "1", "A3").await.is(200).replayed());
    swap("ana", "1", "A4").await.fails(422, "key_reused");

    app.order("ana", seats(&["A1", "A2"])).await.is(201).has(json!({"items": swapped["items"]}));
    app.order("cem", seats(&["A1"])).await.is(201);
    wait(65.0).await;
    app.assert_units("hall", [4, 0, 0]).await;
}

#[tokio::test]
async fn the_shop_refunds_one_of_four_and_the_limit_follows() {
    let app = App::start().await;
    app.create_stock("ticket", json!({"quantity": 9, "limit_per_buyer": 4})).await;
    app.create_stock("parking", json!({"quantity": 1})).await;
    let order = app.buy("ana", "ticket", 4).await.is(201);
    let units = |stock, quantity| json!([{"stock": stock, "quantity": quantity}]);
    let by_shop = |key, amendment| amend(app.service(), &order, key, amendment);

    let refund = json!({"remove": units("ticket", 1)});
    amend(app.user("ana"), &order, "1", refund.clone()).await.fails(409, "wrong_state");
    by_shop("1", refund).await.is(200).has(json!({"items": units("ticket", 3)}));
    by_shop("2", json!({"add": units("ticket", 2)})).await.fails(409, "limit_reached");
    by_shop("2", json!({"remove": units("ticket", 3)})).await.rejects("cancel");
    by_shop("2", json!({"remove": units("ticket", 4)})).await.rejects("only 3");
    by_shop("2", json!({"add": units("parking", 2)})).await.fails(409, "sold_out");
    by_shop("2", json!({"add": units("parking", 1), "remove": units("ticket", 3)})).await.is(200);

    assert!(app.service().list("/v1/orders?stock=ticket").await.is_empty());
    assert_eq!(app.service().list("/v1/orders?stock=parking").await.len(), 1);
    app.buy("ana", "ticket", 4).key("more").await.is(201);
    app.assert_units("ticket", [5, 0, 4]).await;
    app.assert_units("parking", [0, 0, 1]).await;
}

#[tokio::test]
async fn a_groups_refusal_names_the_stock_that_was_added() {
    let app = App::start().await;
    for band in ["cheap", "dear"] {
        let stock = json!({"quantity": 9, "limit_group": {"id": "gig", "per_buyer": 3}});
        app.create_stock(band, stock).await;
    }
    let order = app.buy("ana", "dear", 3).await.is(201);

    let more = json!({"add": [{"stock": "cheap", "quantity": 1}]});
    let refusal = amend(app.service(), &order, "1", more).await.fails(409, "limit_reached");
    refusal.has(json!({"stock": "cheap"}));
}

#[tokio::test]
async fn a_winner_keeps_some_of_the_stock_that_was_drawn() {
    let app = App::start().await;
    let fair = json!({"timeout_seconds": 60, "entries_from": app.in_seconds(0)});
    app.create_stock("pair", json!({"quantity": 1, "fair": fair, "opens_at": app.in_seconds(5)}))
        .await;
    app.create_stock("socks", json!({"quantity": 1})).await;
    let entry = app.buy("ana", "pair", 1).await.is(202);
    app.read_order(&entry).until(json!({"state": "confirmed"})).await;
    let one = |stock| json!([{"stock": stock, "quantity": 1}]);

    let swap = json!({"remove": one("pair"), "add": one("socks")});
    amend(app.service(), &entry, "1", swap).await.rejects("draw");
    let by_section = json!({"remove": [{"stock": "pair", "quantity": 1, "section": "a"}]});
    amend(app.service(), &entry, "1", by_section).await.rejects("section");
}
