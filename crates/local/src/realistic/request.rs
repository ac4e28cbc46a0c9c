//! Which items a request touches.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use crate::statement;

pub(super) const STATEMENTS: &str = "BatchExecuteStatement";

/// A table's name and a partition key.
pub(super) type Partition = String;

/// A partition and a sort key.
pub(super) type ItemId = (Partition, String);

/// One item that a request touches, or the partition that it pages through.
pub(super) struct Target<'a> {
    /// What is done to the item, by its IAM name.
    pub action: &'static str,
    pub table: &'a str,
    pub id: ItemId,
    /// Attributes that include the key: for a put, the whole item.
    pub key: &'a Value,
    /// The part of the request that is about this item.
    pub part: &'a Value,
}

pub(super) fn touches_items(action: &str) -> bool {
    action.ends_with("Item")
        || action.ends_with("Items")
        || matches!(action, "Query" | "Scan" | STATEMENTS)
}

/// At least one target, or `None` for a request that DynamoDB would refuse unread.
pub(super) fn targets<'a>(action: &str, request: &'a Value) -> Option<Vec<Target<'a>>> {
    let (targets, limit) = match action {
        "GetItem" => (vec![single("GetItem", request)?], 1),
        "PutItem" => (vec![single("PutItem", request)?], 1),
        "UpdateItem" => (vec![single("UpdateItem", request)?], 1),
        "DeleteItem" => (vec![single("DeleteItem", request)?], 1),
        "Query" => (vec![paged("Query", request, queried_key(request)?)?], 1),
        "Scan" => (vec![paged("Scan", request, "")?], 1),
        "BatchGetItem" => (batch_gets(request)?, 100),
        "BatchWriteItem" => (batch_writes(request)?, 25),
        STATEMENTS => (inserts(request)?, 25),
        "TransactGetItems" | "TransactWriteItems" => (transacted(request)?, 100),
        _ => return None,
    };
    let distinct: HashSet<_> = targets.iter().map(|target| &target.id).collect();
    (distinct.len() == targets.len() && (1..=limit).contains(&targets.len())).then_some(targets)
}

pub(super) fn item_id(table: &str, item: &Value) -> Option<ItemId> {
    Some((partition(table, item["pk"]["S"].as_str()?), item["sk"]["S"].as_str()?.to_owned()))
}

fn partition(table: &str, key: &str) -> Partition {
    format!("{table} {key}")
}

fn target<'a>(
    action: &'static str,
    table: &'a str,
    key: &'a Value,
    part: &'a Value,
) -> Option<Target<'a>> {
    Some(Target { action, table, id: item_id(table, key)?, key, part })
}

fn single<'a>(action: &'static str, part: &'a Value) -> Option<Target<'a>> {
    target(action, part["TableName"].as_str()?, part.get("Key").or(part.get("Item"))?, part)
}

fn paged<'a>(action: &'static str, part: &'a Value, key: &str) -> Option<Target<'a>> {
    let table = part["TableName"].as_str()?;
    let id = (partition(table, key), String::new());
    Some(Target { action, table, id, key: &Value::Null, part })
}

/// The value in a key condition's `pk = :value`.
fn queried_key(request: &Value) -> Option<&str> {
    let words: Vec<_> = request["KeyConditionExpression"]
        .as_str()?
        .split([' ', '=', '(', ')'])
        .filter(|word| !word.is_empty())
        .collect();
    let is_pk = |name: &str| name == "pk" || request["ExpressionAttributeNames"][name] == "pk";
    let value = words.windows(2).find(|pair| is_pk(pair[0]))?[1];
    request["ExpressionAttributeValues"][value]["S"].as_str()
}

fn batch_gets(request: &Value) -> Option<Vec<Target<'_>>> {
    let mut targets = Vec::new();
    for (table, part) in request["RequestItems"].as_object()? {
        for key in part["Keys"].as_array()? {
            targets.push(target("BatchGetItem", table, key, part)?);
        }
    }
    Some(targets)
}

fn batch_writes(request: &Value) -> Option<Vec<Target<'_>>> {
    let mut targets = Vec::new();
    for (table, parts) in request["RequestItems"].as_object()? {
        for part in parts.as_array()? {
            let key = part["DeleteRequest"].get("Key").or(part["PutRequest"].get("Item"))?;
            targets.push(target("BatchWriteItem", table, key, part)?);
        }
    }
    Some(targets)
}

/// The put that each statement stands for, if all are inserts.
pub(super) fn as_puts(request: &Value) -> Option<Value> {
    let put = |part: &Value| {
        let (table, names) = statement::as_insert(part["Statement"].as_str()?)?;
        let values = part["Parameters"].as_array().filter(|it| it.len() == names.len())?;
        let item = Map::from_iter(names.into_iter().map(str::to_owned).zip(values.iter().cloned()));
        let condition = "attribute_not_exists(pk)";
        Some(json!({"TableName": table, "Item": item, "ConditionExpression": condition}))
    };
    request["Statements"].as_array()?.iter().map(put).collect()
}

fn inserts(puts: &Value) -> Option<Vec<Target<'_>>> {
    puts.as_array()?.iter().map(|put| single("PartiQLInsert", put)).collect()
}

fn transacted(request: &Value) -> Option<Vec<Target<'_>>> {
    const ACTIONS: [(&str, &str); 5] = [
        ("Get", "GetItem"),
        ("Put", "PutItem"),
        ("Update", "UpdateItem"),
        ("Delete", "DeleteItem"),
        ("ConditionCheck", "ConditionCheckItem"),
    ];
    let items = request["TransactItems"].as_array()?.iter();
    items
        .map(|item| ACTIONS.iter().find_map(|(field, action)| single(action, item.get(field)?)))
        .collect()
}
