//! `throng status` and `throng actions`: how the stack is doing, and who did what to it.

use serde_json::Value;

use crate::client::Connection;
use crate::exit::Exit;
use crate::resource::print_list;
use crate::terminal::{Align, Output, Table, grouped};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    connection: Connection,

    #[command(flatten)]
    output: Output,
}

pub async fn run(Options { connection, output }: Options) -> anyhow::Result<Exit> {
    let status: Value = connection.open()?.get("/status").read().await?;
    let mut table = Table::new([("", Align::Left), ("", Align::Left)]);
    add_rows(&mut table, "", &status);
    output.print(&status, table).map(|()| Exit::Done)
}

pub async fn actions(Options { connection, output }: Options) -> anyhow::Result<Exit> {
    let fields = ["at", "by", "action", "resource", "detail"];
    print_list(&connection.open()?, "/actions".into(), fields, output).await
}

/// A row for each figure, under its path, so that whatever a newer stack reports is shown too.
fn add_rows(table: &mut Table<2>, name: &str, value: &Value) {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            for (field, value) in fields {
                add_rows(table, format!("{name} {field}").trim_start(), value);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            items.iter().for_each(|item| add_rows(table, name, item));
        }
        Value::Null | Value::Object(_) | Value::Array(_) => table.row([&name, &"none"]),
        Value::String(text) => table.row([&name, text]),
        other => table.row([&name, &other.as_i64().map_or(other.to_string(), grouped)]),
    }
}
