//! The one sort of PartiQL statement that is understood here, beside dynoxide.

/// The table and the attributes of `INSERT INTO "table" VALUE {'a':?,'b':?}`.
pub(crate) fn as_insert(statement: &str) -> Option<(&str, Vec<&str>)> {
    let (table, rest) = statement.strip_prefix("INSERT INTO \"")?.split_once("\" VALUE {'")?;
    let names: Vec<_> = rest.strip_suffix("':?}")?.split("':?,'").collect();
    let is_plain = |name: &str| name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    let is_new = |at: usize| !names[..at].contains(&names[at]);
    (0..names.len()).all(|at| is_plain(names[at]) && is_new(at)).then_some((table, names))
}
