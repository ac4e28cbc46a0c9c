//! Makes ids of SKUs that cannot be ids, and writes down which is which.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use throng_core::Id;

use super::load::{Entry, REMEMBERED_MAX, Source, StockRow};
use crate::sheet::{BadRow, guard, guard_after_semicolons, without_accents};
use crate::terminal::grouped;

/// Reads all of `source` first, so that no SKU takes an id that a later one would share.
pub async fn ids<'a>(source: Source<'a>, map: Option<&Path>) -> anyhow::Result<Source<'a>> {
    let Source { rows, progress } = source;
    let mut entries: Vec<Entry> = rows.take(REMEMBERED_MAX + 1).try_collect().await?;
    ensure!(
        entries.len() <= REMEMBERED_MAX,
        "--derive-ids takes up to {} rows",
        grouped(REMEMBERED_MAX as u64)
    );
    let skus = rename(&mut entries);
    if let Some(path) = map {
        write_map(path, &skus).with_context(|| format!("cannot write {}", path.display()))?;
    }
    progress.reset();
    progress.set_length(entries.len() as u64);
    let rows = progress.wrap_iter(entries.into_iter().map(Ok));
    Ok(Source { rows: stream::iter(rows).boxed(), progress })
}

/// Accents are dropped, and each run of characters that an id cannot hold becomes one `-`.
fn derive(sku: &str) -> Result<Id, &'static str> {
    let plain = without_accents(sku);
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric() && !"._:-".contains(c));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    joined.trim_start_matches(|c: char| !c.is_ascii_alphanumeric()).parse()
}

/// Gives each row its id or refuses it, and returns each id's SKU.
fn rename(entries: &mut [Entry]) -> BTreeMap<Id, String> {
    // Two different SKUs are enough to show each row of a collision another.
    let mut claims = HashMap::<Id, Vec<StockRow>>::new();
    for row in entries.iter().flatten().flatten() {
        let Ok(id) = derive(&row.stock) else { continue };
        let claimants = claims.entry(id).or_default();
        if claimants.len() < 2 && claimants.iter().all(|other| other.stock != row.stock) {
            claimants.push(row.clone());
        }
    }
    let id_for = |sku: &str| {
        let id = derive(sku).map_err(|cause| format!("the id made of `{sku}` {cause}"))?;
        match claims[&id].iter().find(|other| other.stock != sku) {
            Some(StockRow { line, stock, .. }) if id.as_str() != sku => {
                Err(format!("`{sku}` and `{stock}` on line {line} would both be {id}; rename one"))
            }
            _ => Ok(id),
        }
    };
    let mut skus = BTreeMap::new();
    for entry in entries {
        let Ok(Some(row)) = entry else { continue };
        match id_for(&row.stock) {
            Ok(id) => {
                _ = skus.insert(id.clone(), std::mem::replace(&mut row.stock, id.to_string()))
            }
            Err(cause) => *entry = Err(BadRow::new(row.line, cause)),
        }
    }
    skus
}

fn write_map(path: &Path, skus: &BTreeMap<Id, String>) -> anyhow::Result<()> {
    let mut writer = csv::Writer::from_path(path)?;
    writer.write_record(["sku", "stock"])?;
    for (id, sku) in skus {
        writer.write_record([&*guard(&guard_after_semicolons(sku)), &*guard(id.as_str())])?;
    }
    Ok(writer.flush()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_is_the_one_in_the_manual() {
        for (sku, id) in [
            ("MUG/BLUE/L", "MUG-BLUE-L"),
            ("#12 Café (large)", "12-Cafe-large"),
            ("_A - B", "A---B"),
            ("a.b_c:d-", "a.b_c:d-"),
        ] {
            assert_eq!(derive(sku).unwrap().as_str(), id);
        }
        assert!(derive("茶").is_err() && derive(&"a ".repeat(65)).is_err());
    }
}
