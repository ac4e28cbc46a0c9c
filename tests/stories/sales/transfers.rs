use crate::harness::*;

fn transfer(app: &App, from: &str, key: &str, body: Value) -> Call {
    app.service().post(format!("/v1/stocks/{from}/transfer"), body).key(key)
}

fn seats(app: &App, buyer: &str, stock: &str, seats: &[&str]) -> Call {
    app.order(buyer, json!([{"stock": stock, "seats": seats}]))
}

fn halls() -> [Value; 2] {
    [
        json!({"rows": [{"id": "A", "section": "stalls", "count": 4}]}),
        json!({"seats": ["A-1", "A-2", "A-3", "A-4"]}),
    ]
}

async fn delete_both(app: &App) {
    for id in ["hall", "house"] {
        app.admin().delete(format!("/v1/stocks/{id}?force=true")).await.is(202);
    }
}

#[tokio::test]
async fn a_quantity_moves_whole_and_once() {
    let app = App::start().await;
    app.create_stock("a", json!({"quantity": 500})).await;
    app.create_stock("b", json!({"quantity": 0})).await;
    let some = |key, quantity| transfer(&app, "a", key, json!({"to": "b", "quantity": quantity}));

    let moved = some("1", 300).await.is(200).has(json!({"transferred": 300, "total": 200}));
    assert_eq!(moved["to"]["available"], 300);
    assert!(some("1", 300).await.is(200).replayed());
    some("1", 301).await.fails(422, "key_reused");
    some("2", 201).await.fails(409, "sold_out");

    app.buy("ana", "b", 300).await.is(201);
    app.assert_units("a", [200, 0, 0]).await;
    app.audit().get("/v1/stocks/b/books").await.has(json!({"transferred_in": 300, "sold": 300}));
}

#[tokio::test]
async fn a_seat_has_one_owner_whatever_is_restocked() {
    let app = App::start().await;
    for hall in halls() {
        app.create_stock("hall", hall).await;
        app.create_stock("house", json!({"plan_from": "hall"})).await.has(json!({"total": 0}));
        app.admin().put("/v1/stocks/house", json!({"plan_from": "hall"})).await.is(200);
        seats(&app, "ana", "house", &["A-1"]).await.fails(409, "seat_taken");
        seats(&app, "ana", "hall", &["A-1"]).await.is(201);

        let give = |key, seats| transfer(&app, "hall", key, json!({"to": "house", "seats": seats}));
        give("1", ["A-1", "A-2"]).await.fails(409, "seat_taken");
        give("2", ["A-2", "A-3"]).await.is(200).has(json!({"total": 2}));
        for (stock, seat) in [("hall", "A-2"), ("house", "A-4"), ("house", "Z-9")] {
            let restock =
                app.service().post(format!("/v1/stocks/{stock}/restock"), json!({"seats": [seat]}));
            restock.key(seat).await.rejects(seat);
        }
        wait(3.0).await;
        seats(&app, "ben", "hall", &["A-2"]).await.fails(409, "seat_taken");
        let order = seats(&app, "ben", "house", &["A-2"]).await.is(201);
        app.assert_units("house", [1, 0, 1]).await;

        app.command_order(&order, "cancel", json!({"to": "hall"}))
            .await
            .has(json!({"transferred_to": "hall"}));
        wait(3.0).await;
        seats(&app, "cem", "hall", &["A-2"]).await.is(201);
        app.assert_units("hall", [1, 0, 2]).await;
        app.assert_units("house", [1, 0, 0]).await;
        delete_both(&app).await;
    }
}

#[tokio::test]
async fn a_seat_that_a_restock_added_to_a_list_moves_like_the_others() {
    let app = App::start().await;
    app.create_stock("hall", json!({"seats": ["A1"]})).await;
    app.create_stock("house", json!({"plan_from": "hall"})).await;
    let adjust = |stock: &str, verb: &str, key: &str| {
        app.service().post(format!("/v1/stocks/{stock}/{verb}"), json!({"seats": ["B1"]})).key(key)
    };
    let give = |key, seat| transfer(&app, "hall", key, json!({"to": "house", "seats": [seat]}));
    adjust("hall", "restock", "1").await.has(json!({"total": 2}));

    give("1", "Z9").await.rejects("no seat Z9");
    assert_eq!(give("2", "B1").await.is(200)["to"]["available_seats"], json!(["B1"]));
    assert!(give("2", "B1").await.is(200).replayed());
    adjust("hall", "restock", "2").await.rejects("only a transfer");
    app.audit().get("/v1/stocks/hall/books").await.has(json!({"total": 1, "transferred_out": 1}));
    adjust("house", "withdraw", "3").await.has(json!({"total": 0}));
    adjust("house", "restock", "4").await.has(json!({"total": 1}));

    seats(&app, "ana", "house", &["Z9"]).await.rejects("no seat Z9");
    let order = seats(&app, "ana", "house", &["B1"]).await.is(201);
    app.command_order(&order, "cancel", json!({"to": "hall"})).await.is(200);
    wait(3.0).await;
    seats(&app, "ben", "hall", &["B1"]).await.is(201);
    app.assert_units("hall", [1, 0, 1]).await;
    app.assert_units("house", [0, 0, 0]).await;
}

#[tokio::test]
async fn a_stock_is_not_made_again_with_seats_that_another_still_has() {
    let app = App::start().await;
    for hall in halls() {
        app.create_stock("hall", hall.clone()).await;
        app.create_stock("house", json!({"plan_from": "hall"})).await;
        transfer(&app, "hall", "1", json!({"to": "house", "seats": ["A-1"]})).await.is(200);
        app.admin().delete("/v1/stocks/hall").await.is(202);

        app.admin().put("/v1/stocks/hall", hall.clone()).await.rejects("house");
        app.create_stock("hall", json!({"plan_from": "house"})).await.has(json!({"total": 0}));
        transfer(&app, "house", "1", json!({"to": "hall", "seats": ["A-1"]})).await.is(200);
        delete_both(&app).await;
    }
}

#[tokio::test]
async fn a_stock_is_not_deleted_with_seats_that_nobody_could_sell_again() {
    let app = App::start().await;
    app.create_stock("hall", json!({"rows": [{"id": "A", "count": 4}]})).await;
    app.create_stock("house", json!({"plan_from": "hall"})).await;
    transfer(&app, "hall", "1", json!({"to": "house", "seats": ["A-1"]})).await.is(200);

    app.admin().delete("/v1/stocks/house").await.fails(409, "wrong_state");
    transfer(&app, "house", "1", json!({"to": "hall", "seats": ["A-1"]})).await.is(200);
    app.admin().delete("/v1/stocks/house").await.is(202);
    app.assert_units("hall", [4, 0, 0]).await;
}

#[tokio::test]
async fn a_transfer_that_cannot_be_made_says_why() {
    let app = App::start().await;
    let rows: Vec<_> = (0..49).map(|row| json!({"id": format!("R{row}"), "count": 101})).collect();
    app.create_stock("hall", json!({"rows": rows})).await;
    app.create_stock("twin", json!({"rows": rows})).await;
    app.create_stock("house", json!({"plan_from": "hall"})).await;
    app.create_stock("units", json!({"quantity": 1})).await;
    app.create_stock("practice", json!({"quantity": 1, "rehearsal": true})).await;
    let give = |to: &str, seats: Vec<String>| {
        transfer(&app, "hall", "k", json!({"to": to, "seats": seats}))
    };
    let block = |rows: u32, seats: u32| {
        Vec::from_iter(
            (0..rows).flat_map(|row| (1..=seats).map(move |seat| format!("R{row}-{seat}"))),
        )
    };

    give("twin", block(1, 1)).await.rejects("plan_from");
    give("hall", block(1, 1)).await.rejects("another stock");
    give("nowhere", block(1, 1)).await.fails(404, "not_found");
    give("house", block(48, 1)).await.rejects("too many for one transfer");
    give("house", block(1, 101)).await.rejects("too many for one transfer");
    for to in ["house", "practice"] {
        transfer(&app, "units", "k", json!({"to": to, "quantity": 1})).await.rejects("to");
    }
    app.admin().put("/v1/stocks/other", json!({"plan_from": "units"})).await.rejects("plan_from");
    give("house", block(47, 100)).await.is(200).has(json!({"transferred": 4_700}));
}

#[tokio::test]
async fn a_failed_payment_does_not_cancel_what_another_try_has_paid() {
    let app = App::start().await;
    app.create_stock("s", json!({"quantity": 2, "hold_seconds": 600})).await;
    app.create_stock("other", json!({"quantity": 0})).await;
    let (paid, unpaid) = (app.buy("ana", "s", 1).await, app.buy("ben", "s", 1).await);
    app.command_order(&paid, "confirm", json!({})).await.is(200);
    let if_held = |order| app.command_order(order, "cancel", json!({"if_state": "held"}));

    if_held(&paid).await.fails(409, "wrong_state").has(json!({"state": "confirmed"}));
    let own = format!("/v1/orders/{}/cancel", unpaid.string("id"));
    app.user("ben").post(own, json!({"to": "other"})).await.fails(403, "forbidden");
    for _ in 0..2 {
        if_held(&unpaid).await.is(200).has(json!({"state": "cancelled"}));
    }
    app.command_order(&unpaid, "cancel", json!({"to": "other"})).await.fails(409, "wrong_state");
    app.assert_units("s", [1, 0, 1]).await;
}
