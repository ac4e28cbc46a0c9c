//! What the consumers of the orders stream are given: its records, and their secrets.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::routing::post;
use serde_json::{Value, json};

use crate::harness::stand_in;

pub const SECRET_ARN: &str = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:shop-AbCdEf";

/// Its endpoint. A secret that is a string is served as plain text.
pub async fn secrets_manager(secret: Arc<Mutex<Value>>) -> String {
    let get = async move |request: String| {
        assert!(request.contains(SECRET_ARN));
        let secret = secret.lock().unwrap();
        let text = secret.as_str().map_or_else(|| secret.to_string(), str::to_owned);
        json!({ "ARN": SECRET_ARN, "SecretString": text }).to_string()
    };
    stand_in(Router::new().route("/", post(get))).await
}

/// An order in stored format 1 that has been confirmed, or else deleted.
pub fn change(sequence: &str, id: &str, is_deleted: bool) -> Value {
    let order = json!({
        "id": id, "state": "confirmed", "buyer": "ada", "version": 1, "is_extended": false,
        "lines": [{ "stock": "mug", "epoch": "0011223344556677", "quantity": 2, "seats": [] }],
        "created_at": "2026-01-01T20:00:00.000Z", "updated_at": "2026-01-01T20:00:00.000Z",
    });
    let image = json!({
        "pk": { "S": "ada" }, "sk": { "S": id }, "format": { "N": "1" }, "version": { "N": "1" },
        "order": { "S": order.to_string() },
    });
    json!({
        "eventID": "c4ca4238a0b923820dcc509a6f75849b",
        "eventName": if is_deleted { "REMOVE" } else { "INSERT" },
        "eventSource": "aws:dynamodb",
        "awsRegion": "eu-west-1",
        "dynamodb": {
            "ApproximateCreationDateTime": 1_767_297_600,
            "Keys": { "pk": { "S": "ada" }, "sk": { "S": id } },
            "NewImage": if is_deleted { Value::Null } else { image },
            "SequenceNumber": sequence,
            "SizeBytes": 300,
            "StreamViewType": "NEW_IMAGE",
        },
    })
}
