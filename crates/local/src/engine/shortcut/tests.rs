//! Random requests, valid and not, get the same answers and leave the same rows with shortcuts as
//! with dynoxide alone.

use std::collections::BTreeMap;

use dynoxide::storage::Storage;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::Shortcuts;
use crate::engine::actions;

struct Requests(StdRng);

impl Requests {
    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.0).unwrap().clone()
    }

    /// One of `usual`, or now and then one of `odd`.
    fn mostly(&mut self, usual: &[Value], odd: &[Value]) -> Value {
        let is_odd = self.0.random_ratio(1, 25);
        self.one_of(if is_odd { odd } else { usual })
    }

    fn text(&mut self, usual: &[&str]) -> Value {
        let usual = Vec::from_iter(usual.iter().map(|it| json!({"S": it})));
        self.mostly(&usual, &[json!({"S": ""}), json!({"N": "1"}), json!({"S": "k".repeat(2_049)})])
    }

    fn sk(&mut self) -> Value {
        self.text(&["a", "a%", "a_", "ab", "aB", "b", "b\"\n", "é", "éa", "z", "\u{10FFFF}"])
    }

    fn key(&mut self) -> Value {
        json!({"pk": self.text(&["p", "p/1", "q"]), "sk": self.sk()})
    }

    fn table(&mut self) -> Value {
        self.mostly(&[json!("plain")], &[json!("streamed"), json!("missing")])
    }

    fn put(&mut self) -> Value {
        let mut item = self.key();
        let (large, too_large) = ("x".repeat(350_000), "x".repeat(410_000));
        item["n"] = self.mostly(
            &["0", "-7", "1200", "9007199254740993"].map(|it| json!({"N": it})),
            &["007", "+1", "-0", "1.50", "1e3", "x"].map(|it| json!({"N": it})),
        );
        item["v"] = self.mostly(
            &[json!({"S": ""}), json!({"S": "\\é"}), json!({"B": "AAE="}), json!({"S": large})],
            &[json!({"B": "!"}), json!({"SS": []}), json!({"L": []}), json!({"S": too_large})],
        );
        json!({
            "TableName": self.table(),
            "Item": item,
            "ConditionExpression": self.mostly(
                &[json!(null), json!("attribute_not_exists(pk)")],
                &[json!("attribute_exists(pk)"), json!("")],
            ),
            "ReturnValuesOnConditionCheckFailure": self.one_of(&[None, Some("ALL_OLD")]),
        })
    }

    fn insert(&mut self) -> Value {
        let put = self.put();
        let statement =
            format!("INSERT INTO {} VALUE {{'pk':?,'sk':?,'n':?,'v':?}}", put["TableName"]);
        let values = ["pk", "sk", "n", "v"].map(|name| &put["Item"][name]);
        let given = if self.0.random_ratio(1, 25) { 3 } else { 4 };
        json!({"Statement": statement, "Parameters": values[..given]})
    }

    fn page(&mut self) -> Value {
        let start = self.key();
        json!({
            "TableName": self.table(),
            "ExclusiveStartKey": self.one_of(&[None, Some(start)]),
            "Limit": self.mostly(&[json!(null), json!(1), json!(3)], &[json!(0)]),
            "ConsistentRead": self.0.random::<bool>(),
            "ReturnConsumedCapacity": self.one_of(&[None, Some("TOTAL")]),
        })
    }

    fn query(&mut self) -> Value {
        let mut query = self.page();
        let range = ["", " AND sk >= :sk", " AND sk < :sk", " AND begins_with(sk, :sk)"];
        let range = self.one_of(&range);
        query["KeyConditionExpression"] = format!("pk = :pk{range}").into();
        query["ScanIndexForward"] = self.0.random::<bool>().into();
        query["ExpressionAttributeValues"] = json!({":pk": self.text(&["p", "q"])});
        if range.is_empty() == self.0.random_ratio(1, 25) {
            query["ExpressionAttributeValues"][":sk"] = self.sk();
        }
        query
    }

    fn several(&mut self, draw: impl Fn(&mut Self) -> Value) -> Value {
        (0..self.0.random_range(0..4)).map(|_| draw(self)).collect()
    }

    fn next(&mut self) -> (&'static str, Value) {
        match self.0.random_range(0..9) {
            0 => ("GetItem", json!({"TableName": self.table(), "Key": self.key()})),
            1 => {
                let keys = self.several(Self::key);
                ("BatchGetItem", json!({"RequestItems": {"plain": {"Keys": keys}}}))
            }
            2 | 3 => ("Query", self.query()),
            4 => ("Scan", self.page()),
            5 => ("PutItem", self.put()),
            6 => {
                let puts = self.several(|it| json!({"Put": it.put()}));
                ("TransactWriteItems", json!({"TransactItems": puts}))
            }
            7 => ("BatchExecuteStatement", json!({"Statements": self.several(Self::insert)})),
            _ => ("DeleteItem", json!({"TableName": "plain", "Key": self.key()})),
        }
    }
}

fn with_tables() -> Storage {
    let storage = Storage::memory().unwrap();
    for name in ["plain", "streamed"] {
        let pair = |field: &str, [pk, sk]: [&str; 2]| json!([{"AttributeName": "pk", field: pk}, {"AttributeName": "sk", field: sk}]);
        let mut table = json!({
            "TableName": name,
            "BillingMode": "PAY_PER_REQUEST",
            "KeySchema": pair("KeyType", ["HASH", "RANGE"]),
            "AttributeDefinitions": pair("AttributeType", ["S", "S"]),
        });
        if name == "streamed" {
            table["StreamSpecification"] =
                json!({"StreamEnabled": true, "StreamViewType": "KEYS_ONLY"});
        }
        actions::perform(&storage, "CreateTable", table.to_string().as_bytes()).unwrap();
    }
    storage
}

fn in_full(storage: &Storage, action: &str, body: &[u8]) -> dynoxide::Result<Vec<u8>> {
    Ok(actions::perform(storage, action, body)?.body().bytes().unwrap().to_vec())
}

fn comparable(reply: dynoxide::Result<Vec<u8>>) -> Value {
    let reply = reply.unwrap_or_else(|error| error.to_json().into());
    let mut reply: Value = serde_json::from_slice(&reply).unwrap();
    // dynoxide also counts the item that did not fit.
    reply["ScannedCount"].take();
    if let Some(items) = reply.pointer_mut("/Responses/plain").and_then(Value::as_array_mut) {
        items.sort_by_key(|item| (item["pk"].to_string(), item["sk"].to_string()));
    }
    reply
}

fn rows(storage: &Storage) -> Vec<(String, String, i64, String)> {
    let select = "SELECT pk, sk, item_size, hash_prefix FROM plain
        UNION ALL SELECT '', '', count(*), '' FROM _stream_records ORDER BY 1, 2";
    let mut select = storage.conn().prepare(select).unwrap();
    select.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_shortcut_changes_no_answer_and_no_row() {
    let (quick, full, mut shortcuts) = (with_tables(), with_tables(), Shortcuts::default());
    let (mut requests, mut taken) = (Requests(StdRng::seed_from_u64(1)), BTreeMap::new());
    for _ in 0..1_500 {
        let (action, request) = requests.next();
        let body = request.to_string().into_bytes();
        let shortcut = shortcuts.take(&quick, action, &body).transpose();
        *taken.entry(action).or_insert(0) += usize::from(shortcut.is_some());
        let ours = comparable(shortcut.unwrap_or_else(|| in_full(&quick, action, &body)));
        let theirs = comparable(in_full(&full, action, &body));
        let [request, shown, expected] = [&request, &ours, &theirs]
            .map(|it| move || it.to_string().replace(&"x".repeat(1_000), ""));
        assert!(ours == theirs, "{action} {}\n{}\n{}", request(), shown(), expected());
        assert_eq!(rows(&quick), rows(&full), "{action} {}", request());
    }
    taken.remove("DeleteItem");
    assert!(taken.values().all(|times| *times > 20), "{taken:?}");
}
