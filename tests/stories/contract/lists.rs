use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::furnished;
use crate::harness::*;

const LISTS: [&str; 7] = [
    "/v1/polls?",
    "/v1/stocks?",
    "/v1/actions?",
    "/v1/polls/x/ballots?",
    "/v1/polls/x/exclusions?",
    "/v1/orders?stock=x&",
    "/v1/orders?buyer=ana&",
];

/// An app in which every list has at least two items.
async fn filled() -> App {
    let app = furnished().await;
    app.create_poll("y", json!({})).await;
    app.create_stock("y", json!({"quantity": 1})).await;
    for name in ["ana", "ben"] {
        app.vote("x", name, &["a"]).await.is(201);
        app.buy("ana", "x", 1).key(name).await.is(201);
        let exclusion = json!({"voters": [name], "reason": "bot"});
        app.admin().post("/v1/polls/x/exclusions", exclusion).await.is(200);
    }
    app
}

fn undated(mut items: Value) -> Value {
    items.as_array_mut().unwrap().iter_mut().for_each(|item| item["as_of"] = Value::Null);
    items
}

#[tokio::test]
async fn pages_of_any_size_make_the_same_list() {
    let app = filled().await;
    for list in LISTS {
        let whole = app.audit().get(format!("{list}limit=1000")).await.is(200);
        assert!(whole.body.as_object().unwrap()["next_cursor"].is_null());
        let paged = app.audit().list(&format!("{list}limit=1")).await;
        assert!(paged.len() >= 2);
        assert_eq!(undated(whole["items"].clone()), undated(json!(paged)), "{list}");
    }
}

#[tokio::test]
async fn a_bad_limit_is_named() {
    let app = filled().await;
    for list in LISTS {
        let too_many = if list.contains("ballots") { "25001" } else { "1001" };
        for limit in ["0", "-1", too_many, "ten", "1&limit=2", "99999999999999999999999"] {
            app.audit().get(format!("{list}limit={limit}")).await.rejects("limit");
        }
    }
}

#[tokio::test]
async fn a_cursor_is_good_only_as_it_was_given_and_for_its_own_list() {
    let app = filled().await;
    for list in LISTS {
        let cursor = app.audit().get(format!("{list}limit=1")).await.string("next_cursor");
        let mut altered = cursor.clone().into_bytes();
        altered[cursor.len() / 2] = if altered[cursor.len() / 2] == b'A' { b'B' } else { b'A' };

        for forged in [
            &String::from_utf8(altered).unwrap(),
            &cursor[1..],
            "%00",
            &BASE64_URL_SAFE_NO_PAD.encode(r#"{"pk": "tick", "sk": "lease"}"#),
            &"A".repeat(5000),
        ] {
            app.audit().get(format!("{list}cursor={forged}")).await.rejects("cursor");
        }
        for other in LISTS.iter().filter(|other| **other != list) {
            app.audit().get(format!("{other}cursor={cursor}")).await.rejects("cursor");
        }
    }
}
