//! Answers plain reads and puts straight from dynoxide's rows, which hold items as the wire has them.
//!
//! dynoxide parses and prints every item, prepares every statement anew and commits every write by
//! itself. A shortcut does none of that. It takes only a request that is plainly valid and has no
//! expression to evaluate, and leaves all others to dynoxide.

mod items;
mod pages;
mod puts;
mod table;
#[cfg(test)]
mod tests;

use dynoxide::storage::Storage;
use serde::Deserialize;

use self::table::{Miss, Outcome, Tables};

#[derive(Default)]
pub(super) struct Shortcuts(Tables);

impl Shortcuts {
    /// The body of the reply, or nothing if the request is left to dynoxide.
    pub fn take(
        &mut self,
        storage: &Storage,
        action: &str,
        body: &[u8],
    ) -> dynoxide::Result<Option<Vec<u8>>> {
        match self.answer(storage, action, body) {
            Ok(reply) => Ok(Some(reply)),
            Err(Miss::Declined) => Ok(None),
            Err(Miss::Refused(error)) => Err(error),
        }
    }

    fn answer(&mut self, storage: &Storage, action: &str, body: &[u8]) -> Outcome<Vec<u8>> {
        let tables = &mut self.0;
        match action {
            "GetItem" => items::get(storage, tables, parse(body)?),
            "BatchGetItem" => items::get_batch(storage, tables, parse(body)?),
            "Query" => pages::query(storage, tables, parse(body)?),
            "Scan" => pages::scan(storage, tables, parse(body)?),
            "PutItem" => puts::put(storage, tables, parse(body)?),
            "BatchExecuteStatement" => puts::insert_each(storage, tables, parse(body)?),
            "TransactWriteItems" => puts::put_all(storage, tables, parse(body)?),
            "DeleteTable" | "UpdateTable" => {
                *tables = Tables::default();
                Err(Miss::Declined)
            }
            _ => Err(Miss::Declined),
        }
    }
}

fn parse<'a, Request: Deserialize<'a>>(body: &'a [u8]) -> Outcome<Request> {
    Ok(serde_json::from_str(str::from_utf8(body).or(Err(Miss::Declined))?)?)
}
