//! Statements with parameters, and every difference between the two dialects.

use throng_core::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Postgres,
    /// MariaDB too.
    MySql,
}

impl Dialect {
    /// Creates or upgrades the tables. While that waits for a lock, the shop's queries wait behind it.
    pub(super) fn schema(self) -> &'static str {
        match self {
            Self::Postgres => {
                concat!("SET LOCAL lock_timeout = '2s';", include_str!("../../schema/postgres.sql"))
            }
            Self::MySql => concat!(
                "SET SESSION lock_wait_timeout = 2;",
                include_str!("../../schema/mysql.sql")
            ),
        }
    }

    /// Starts a transaction that the server ends by itself if its writer vanishes, so that neither
    /// locks nor connections pile up. Strict mode makes MySQL refuse a value it would have cut.
    pub(super) fn begin(self) -> &'static str {
        match self {
            Self::Postgres => {
                "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = '20s'; \
                 SET LOCAL idle_in_transaction_session_timeout = '10s'"
            }
            Self::MySql => {
                "SET SESSION sql_mode = 'STRICT_ALL_TABLES', wait_timeout = 10, \
                 lock_wait_timeout = 20, innodb_lock_wait_timeout = 20; START TRANSACTION"
            }
        }
    }
}

#[derive(Clone)]
pub(super) enum Value {
    Text(Option<String>),
    Integer(Option<i64>),
}

pub(super) enum Cell<'a> {
    Text(Option<&'a str>),
    Integer(i64),
    Boolean(bool),
    Time(Option<Time>),
    /// The database's own clock.
    Now,
}

#[derive(Clone)]
pub(super) struct Statement {
    dialect: Dialect,
    sql: String,
    values: Vec<Value>,
}

impl Statement {
    pub fn new(dialect: Dialect, sql: &str) -> Self {
        Self { dialect, sql: sql.to_owned(), values: Vec::new() }
    }

    pub fn sql(mut self, sql: &str) -> Self {
        self.sql.push_str(sql);
        self
    }

    /// Appends `(a, b, …)`.
    pub fn tuple<'a>(mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> Self {
        let cells: Vec<String> = cells.into_iter().map(|cell| self.bind(cell)).collect();
        self.sql(&format!("({})", cells.join(", ")))
    }

    /// Appends ` (a, b) VALUES (…), (…)`.
    pub fn rows<'a, const N: usize>(
        self,
        columns: [&str; N],
        rows: impl IntoIterator<Item = [Cell<'a>; N]>,
    ) -> Self {
        let start = self.sql(&format!(" ({}) VALUES ", columns.join(", ")));
        rows.into_iter().enumerate().fold(start, |statement, (index, row)| {
            statement.sql(if index == 0 { "" } else { ", " }).tuple(row)
        })
    }

    /// Makes an insert overwrite these columns of the row that has its `id`.
    pub fn or_update(self, columns: &[&str]) -> Self {
        let (clause, assign): (_, fn(&&str) -> String) = match self.dialect {
            Dialect::Postgres => {
                ("ON CONFLICT (id) DO UPDATE SET", |c| format!("{c} = excluded.{c}"))
            }
            Dialect::MySql => ("ON DUPLICATE KEY UPDATE", |c| format!("{c} = VALUES({c})")),
        };
        let assignments: Vec<String> = columns.iter().map(assign).collect();
        self.sql(&format!(" {clause} {}", assignments.join(", ")))
    }

    pub fn into_parts(self) -> (String, Vec<Value>) {
        (self.sql, self.values)
    }

    fn bind(&mut self, cell: Cell) -> String {
        match (cell, self.dialect) {
            // Its text cannot hold a NUL, and no buyer may keep an order out of the table with one.
            (Cell::Text(text), Dialect::Postgres) => {
                self.parameter(Value::Text(text.map(|text| text.replace('\0', "␀"))))
            }
            (Cell::Text(text), _) => self.parameter(Value::Text(text.map(str::to_owned))),
            (Cell::Integer(integer), _) => self.parameter(Value::Integer(Some(integer))),
            (Cell::Boolean(flag), _) => flag.to_string(),
            (Cell::Time(time), Dialect::Postgres) => {
                format!(
                    "to_timestamp({} / 1000.0)",
                    self.parameter(Value::Integer(time.map(Time::millis)))
                )
            }
            (Cell::Time(time), Dialect::MySql) => format!(
                "TIMESTAMPADD(MICROSECOND, {} * 1000, TIMESTAMP '1970-01-01 00:00:00')",
                self.parameter(Value::Integer(time.map(Time::millis)))
            ),
            (Cell::Now, Dialect::Postgres) => "statement_timestamp()".to_owned(),
            (Cell::Now, Dialect::MySql) => "UTC_TIMESTAMP(6)".to_owned(),
        }
    }

    fn parameter(&mut self, value: Value) -> String {
        self.values.push(value);
        match self.dialect {
            Dialect::Postgres => format!("${}", self.values.len()),
            Dialect::MySql => "?".to_owned(),
        }
    }
}
