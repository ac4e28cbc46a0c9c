//! What arrives in the tables.

use super::*;

on_both_servers!(
    an_order_arrives_whole_and_follows_its_state,
    text_arrives_unchanged_and_buyers_stay_apart,
    a_repeat_or_a_straggler_changes_nothing,
    a_rehearsal_makes_no_row_even_by_a_resync,
    an_order_id_that_is_used_again_replaces_the_old_order,
    a_refused_order_is_set_aside_until_a_resync_can_store_it,
    a_unique_index_or_a_narrow_column_never_spoils_a_row,
    the_best_seats_and_an_amendment_reach_the_items,
    an_order_from_a_later_release_is_set_aside,
    a_later_schema_is_left_alone,
    the_first_schema_is_upgraded_with_its_rows,
    the_manuals_query_gives_the_shops_stock,
);

async fn an_order_arrives_whole_and_follows_its_state(shop: Shop) {
    let app = App::listen(&["--sql-url", &shop.url()]).await;
    app.create_stock("mug", json!({"quantity": 10, "hold_seconds": 600})).await;
    app.create_stock("hall", json!({"seats": ["A1", "A2", "A3"]})).await;
    let items = json!([{"stock": "mug", "quantity": 3}, {"stock": "hall", "seats": ["A1", "A3"]}]);
    let order = app.order("ana", items).await.is(201);
    let id = order.string("id");

    let orders = "SELECT id, state, buyer, reference, reason FROM throng_orders";
    until_rows(&shop, orders, &[&format!("{id}|held|ana|-|-")]).await;
    let utc = |column| match shop.dialect {
        throng_sql::Dialect::Postgres => {
            format!(r#"to_char({column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US')"#)
        }
        throng_sql::Dialect::MySql => format!("DATE_FORMAT({column}, '%Y-%m-%dT%H:%i:%s.%f')"),
    };
    for column in ["created_at", "expires_at"] {
        let stored = shop.rows(&format!("SELECT {} FROM throng_orders", utc(column))).await;
        assert_eq!(stored, [order.string(column).replace('Z', "000")]);
    }

    app.command_order(&order, "confirm", json!({})).await.is(200);
    until_rows(&shop, orders, &[&format!("{id}|confirmed|ana|-|-")]).await;
    let items = shop.rows("SELECT * FROM throng_order_items ORDER BY stock").await;
    assert_eq!(items, [format!("{id}|hall|2|A1,A3"), format!("{id}|mug|3|-")]);
    app.audit()
        .get("/v1/status")
        .until(json!({"sql_lag_seconds": 0.0, "failed_deliveries": 0}))
        .await;
}

async fn a_rehearsal_makes_no_row_even_by_a_resync(shop: Shop) {
    let app = App::listen(&["--sql-url", &shop.url()]).await;
    app.create_stock("practice", json!({"quantity": 5, "rehearsal": true})).await;
    app.create_stock("mug", json!({"quantity": 5})).await;
    app.buy("ana", "practice", 1).await.is(201);
    app.admin().post("/v1/deliveries/resync", json!({})).await.is(200);

    let real = app.buy("ana", "mug", 1).key("real").await.is(201);

    until_rows(&shop, "SELECT id FROM throng_orders", &[&real.string("id")]).await;
}

async fn the_best_seats_and_an_amendment_reach_the_items(shop: Shop) {
    let app = App::listen(&["--sql-url", &shop.url()]).await;
    app.create_stock("hall", json!({"rows": [{"id": "A", "count": 2}]})).await;
    let order = app.buy("ana", "hall", 2).await.is(201);
    let items = "SELECT stock, quantity, seats FROM throng_order_items";
    until_rows(&shop, items, &["hall|2|A-1,A-2"]).await;

    let refund = json!({"remove": [{"stock": "hall", "seats": ["A-1"]}]});
    app.command_order(&order, "amend", refund).key("k").await.is(200);
    until_rows(&shop, items, &["hall|1|A-2"]).await;
}

async fn text_arrives_unchanged_and_buyers_stay_apart(shop: Shop) {
    let app = App::listen(&["--sql-url", &shop.url()]).await;
    app.create_stock("mug", json!({"quantity": 100})).await;
    let longest = "x".repeat(256);
    let texts =
        [r#"O'Nguyễn"; --"#, "🎟️👩‍👩‍👧", r"a\'b $1 ? %s", "zoe", "Zoe", "zoé", "NULL", &longest];
    for text in texts {
        let order =
            json!({"buyer": text, "reference": text, "items": [{"stock": "mug", "quantity": 1}]});
        app.service().post("/v1/orders", order).key("k").await.is(201);
    }

    until_rows(&shop, "SELECT count(DISTINCT buyer) FROM throng_orders", &["8"]).await;
    // As bytes, since text that is mangled on the way in can be unmangled on the way out.
    let hex = |column| {
        let postgres = format!("encode(convert_to({column}, 'UTF8'), 'hex')");
        shop.either(postgres, format!("lower(hex({column}))"))
    };
    let rows = shop
        .rows(&format!("SELECT {}, {} FROM throng_orders", hex("buyer"), hex("reference")))
        .await;
    for text in texts {
        assert!(rows.contains(&format!("{0}|{0}", hex::encode(text))), "{text}");
    }
    assert_eq!(shop.count("throng_orders WHERE buyer = 'zoe'").await, 1);

    let order =
        json!({"buyer": "a\0", "reference": "b\0", "items": [{"stock": "mug", "quantity": 1}]});
    app.service().post("/v1/orders", order).key("k").await.is(201);
    until_rows(&shop, "SELECT count(*) FROM throng_orders", &["9"]).await;
}

async fn a_repeat_or_a_straggler_changes_nothing(shop: Shop) {
    let app = App::listen(&[]).await;
    app.create_stock("mug", json!({"quantity": 10, "hold_seconds": 600})).await;
    let order = app.buy("ana", "mug", 1).await.is(201);
    let held = image(&app, &order).await;
    app.command_order(&order, "cancel", json!({})).await.is(200);
    let cancelled = image(&app, &order).await;

    deliver(&app, &shop, &[&held, &cancelled, &held]).await;
    let first = shop.rows("SELECT state, delivered_at FROM throng_orders").await;
    assert!(first[0].starts_with("cancelled|"));
    deliver(&app, &shop, &[&cancelled]).await;
    deliver(&app, &shop, &[&held]).await;
    assert_eq!(shop.rows("SELECT state, delivered_at FROM throng_orders").await, first);
    assert_eq!(shop.count("throng_order_items").await, 1);
}

/// Then the two give one buyer and key the same id, as one stack does after a stock is deleted.
async fn share_the_order_secret(from: &App, to: &App) {
    let (from, to) = (from.environment(), to.environment());
    let items = from.client().scan().table_name(&from.tables().main).send().await.unwrap().items;
    let secret =
        items.unwrap().into_iter().find(|item| item["pk"].as_s().unwrap() == "order-secret");
    to.client().put_item().table_name(&to.tables().main).set_item(secret).send().await.unwrap();
}

async fn an_order_id_that_is_used_again_replaces_the_old_order(shop: Shop) {
    let (rehearsal, sale) = (App::listen(&[]).await, App::listen(&[]).await);
    rehearsal.create_stock("dummy", json!({"quantity": 10})).await;
    share_the_order_secret(&rehearsal, &sale).await;
    sale.create_stock("mug", json!({"quantity": 10})).await;
    let old = rehearsal.buy("ana", "dummy", 1).await.is(201);
    rehearsal.command_order(&old, "cancel", json!({})).await.is(200);
    wait(0.01).await;
    let new = sale.buy("ana", "mug", 2).await.is(201);
    assert_eq!(old.string("id"), new.string("id"));

    let (old, new) = (image(&rehearsal, &old).await, image(&sale, &new).await);
    for image in [&old, &new, &old] {
        deliver(&sale, &shop, &[image]).await;
    }
    let joined = "SELECT state, stock, quantity FROM throng_orders, throng_order_items";
    assert_eq!(shop.rows(joined).await, ["confirmed|mug|2"]);
}

async fn a_refused_order_is_set_aside_until_a_resync_can_store_it(shop: Shop) {
    shop.connect().await.prepare().await.unwrap();
    shop.execute("ALTER TABLE throng_order_items ADD CONSTRAINT few CHECK (quantity < 5)").await;
    let dev = Process::start(&["--memory", "--sql-url", &shop.url()]).await;
    dev.create_stock("mug", json!({"quantity": 100})).await;
    buy_many(&dev, "mug", 0..10).await;
    let refused = dev.buy("Nguyễn", "mug", 7).await.is(201).string("id");
    buy_many(&dev, "mug", 10..20).await;

    until_rows(&shop, "SELECT count(*) FROM throng_orders", &["20"]).await;
    dev.audit().get("/v1/status").until(json!({"failed_deliveries": 1})).await;
    let set_aside = shop.rows("SELECT id, error, order_json FROM throng_set_aside").await;
    let [id, error, order] = set_aside[0].splitn(3, '|').collect::<Vec<_>>()[..] else { panic!() };
    assert!(id == refused && error.contains("few"), "{set_aside:?}");
    assert_eq!(serde_json::from_str::<Value>(order).unwrap()["buyer"], "Nguyễn");

    shop.execute("ALTER TABLE throng_order_items DROP CONSTRAINT few").await;
    shop.execute("DELETE FROM throng_orders WHERE buyer IN ('3', '17')").await;
    shop.execute("DROP TABLE throng_order_items").await;
    let resync = ["orders", "resync", "--json", "--url", &dev.url, "--token", "dev-admin:me"];
    let said = throng(&resync).output().await.unwrap().stdout;
    assert_eq!(serde_json::from_slice::<Value>(&said).unwrap(), json!({"orders": 21}));
    until_rows(&shop, "SELECT count(*), sum(quantity) FROM throng_order_items", &["21|27"]).await;
    assert_eq!(shop.count("throng_orders").await, 21);
    dev.audit().get("/v1/status").until(json!({"failed_deliveries": 0})).await;
}

async fn a_unique_index_or_a_narrow_column_never_spoils_a_row(shop: Shop) {
    shop.connect().await.prepare().await.unwrap();
    let narrow = shop.either("ALTER buyer TYPE varchar(5)", "MODIFY buyer varchar(5) NOT NULL");
    shop.execute(&format!("ALTER TABLE throng_orders {narrow}, ADD UNIQUE (buyer)")).await;
    let app = App::listen(&[]).await;
    app.create_stock("mug", json!({"quantity": 10})).await;
    let mut images = Vec::new();
    for (buyer, key, quantity) in
        [("ana", 1, 1), ("ana", 2, 2), ("bartholomew", 3, 3), ("cy", 4, 4)]
    {
        images.push(image(&app, &app.buy(buyer, "mug", quantity).key(key).await.is(201)).await);
    }

    deliver(&app, &shop, &images.iter().collect::<Vec<_>>()).await;
    let stored =
        "SELECT buyer, quantity FROM throng_orders JOIN throng_order_items ON id = order_id";
    assert_eq!(shop.rows(&format!("{stored} ORDER BY 1")).await, ["ana|1", "cy|4"]);
    assert_eq!(shop.count("throng_set_aside").await, 2);
}

async fn an_order_from_a_later_release_is_set_aside(shop: Shop) {
    let app = App::listen(&[]).await;
    app.create_stock("mug", json!({"quantity": 10})).await;
    let order = app.buy("ana", "mug", 1).await.is(201);
    let confirmed = image(&app, &order).await;
    app.command_order(&order, "cancel", json!({})).await.is(200);
    let cancelled = image(&app, &order).await;
    let mut unreadable = cancelled.clone();
    unreadable.insert(
        "format".into(),
        AttributeValue::N((throng_core::sales::orders::FORMAT + 1).to_string()),
    );

    deliver(&app, &shop, &[&unreadable]).await;
    deliver(&app, &shop, &[&confirmed]).await;
    assert!(shop.rows("SELECT error FROM throng_set_aside").await[0].contains("upgrade Throng"));
    deliver(&app, &shop, &[&cancelled]).await;
    deliver(&app, &shop, &[&unreadable]).await;
    assert_eq!(shop.count("throng_set_aside").await, 0);
    assert_eq!(shop.rows("SELECT state FROM throng_orders").await, ["cancelled"]);
}

async fn a_later_schema_is_left_alone(shop: Shop) {
    shop.connect().await.prepare().await.unwrap();
    shop.execute("UPDATE throng_schema SET version = 3").await;
    let app = App::listen(&[]).await;
    app.create_stock("mug", json!({"quantity": 10})).await;
    let order = record(&image(&app, &app.buy("ana", "mug", 1).await).await);

    let mut writer = writer(app.environment(), &shop.url(), 1_000);
    assert_eq!(writer.deliver(&[order], Duration::from_secs(1)).await, 0);
    assert_eq!(shop.count("throng_orders").await + shop.count("throng_set_aside").await, 0);
    assert!(shop.connect().await.prepare().await.unwrap_err().to_string().contains("holds [3]"));
}

async fn the_first_schema_is_upgraded_with_its_rows(shop: Shop) {
    let app = App::listen(&[]).await;
    app.create_stock("mug", json!({"quantity": 5, "limit_per_buyer": 1})).await;
    app.create_stock("list", json!({"quantity": 0})).await;
    let earlier = image(&app, &app.buy("ana", "mug", 1).await).await;
    deliver(&app, &shop, &[&earlier]).await;
    shop.execute("ALTER TABLE throng_orders DROP COLUMN beyond_limit, DROP COLUMN transferred_to")
        .await;
    shop.execute("UPDATE throng_schema SET version = 1").await;

    let items = json!([{"stock": "mug", "quantity": 2}]);
    let cart = json!({"buyer": "ben", "beyond_limit": true, "items": items});
    let order = app.service().post("/v1/orders", cart).key("k").await.is(201);
    let placed = image(&app, &order).await;
    app.command_order(&order, "cancel", json!({"to": "list"})).await.is(200);
    // The second is as after an upgrade that was cut off before its last step.
    for change in [placed, image(&app, &order).await] {
        shop.execute("UPDATE throng_schema SET version = 1").await;
        deliver(&app, &shop, &[&change]).await;
    }

    let rows = "SELECT buyer, CASE WHEN beyond_limit THEN 'beyond' END, transferred_to \
                FROM throng_orders ORDER BY buyer";
    assert_eq!(shop.rows(rows).await, ["ana|-|-", "ben|beyond|list"]);
    assert_eq!(shop.rows("SELECT version FROM throng_schema").await, ["2"]);
}

async fn the_manuals_query_gives_the_shops_stock(shop: Shop) {
    shop.connect().await.prepare().await.unwrap();
    let binary = shop.either("", "CHARACTER SET utf8mb4");
    shop.execute(&format!(
        "CREATE TABLE products (sku varchar(40) {binary}, on_sale int, in_stock int); \
         INSERT INTO products VALUES ('mug', 10, 10), ('cap', 5, 5)"
    ))
    .await;
    let app = App::listen(&["--sql-url", &shop.url()]).await;
    app.create_stock("mug", json!({"quantity": 10, "hold_seconds": 600})).await;
    app.buy("holds", "mug", 1).await.is(201);
    app.command_order(&app.buy("pays", "mug", 2).await, "confirm", json!({})).await.is(200);
    app.command_order(&app.buy("leaves", "mug", 4).await, "cancel", json!({})).await.is(200);
    let states = "SELECT state FROM throng_orders ORDER BY 1";
    until_rows(&shop, states, &["cancelled", "confirmed", "held"]).await;

    for _ in 0..2 {
        shop.execute(documented("UPDATE products")[0]).await;
    }
    assert_eq!(
        shop.rows("SELECT sku, in_stock FROM products ORDER BY 1").await,
        ["cap|5", "mug|7"]
    );
    app.assert_units("mug", [7, 1, 2]).await;
}

#[tokio::test]
async fn only_an_admin_may_resync_and_it_covers_every_order_without_changing_one() {
    let app = App::start().await;
    app.create_stock("mug", json!({"quantity": 300})).await;
    buy_many(&app, "mug", 0..300).await;
    let before = app.service().list("/v1/orders?stock=mug").await;
    let path = "/v1/deliveries/resync";
    for caller in [app.user("ana"), app.service(), app.audit()] {
        caller.post(path, json!({})).await.fails(403, "forbidden");
    }
    app.admin().post(path, json!({"cursor": "nonsense"})).await.rejects("cursor");

    let first = app.admin().post(path, json!({})).await.is(200);
    let rest = app.admin().post(path, json!({"cursor": first.string("next_cursor")})).await;
    first.has(json!({"orders": 250}));
    rest.has(json!({"orders": 50, "next_cursor": null}));
    assert!(images(&app).await.iter().all(|image| image.contains_key("resyncs")));
    assert_eq!(app.service().list("/v1/orders?stock=mug").await, before);
    assert!(app.audit().list("/v1/actions").await.iter().any(|entry| entry["action"] == "resync"));
}
