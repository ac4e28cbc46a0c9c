//! One connection to PostgreSQL or MySQL, and what is done over it.

mod erasure;
mod items;
mod orders;
mod set_aside;
mod statement;

use std::time::Duration;

use futures::TryStreamExt;
use sqlx::mysql::MySqlRow;
use sqlx::postgres::PgRow;
use sqlx::{
    AssertSqlSafe, Column, ConnectOptions, Connection, MySqlConnection, PgConnection, Row as _,
};
use tokio::time::timeout;

pub use statement::Dialect;
use statement::{Statement, Value};

use crate::target::Options;
use crate::{Error, Target};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Saying goodbye only spares the server's log a line, so it is not worth a long wait.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// An open connection. After [`Error::Unavailable`], drop it and make another.
pub struct Database(Driver);

enum Driver {
    Postgres(Box<PgConnection>),
    MySql(Box<MySqlConnection>),
}

/// The result of a query, as the server prints it. A null is `None`.
#[derive(Debug, Default)]
pub struct Table {
    /// Empty when there are no rows.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Option<String>>>,
}

enum Row {
    Postgres(PgRow),
    MySql(MySqlRow),
}

/// Runs the same code on either variant: the drivers' types share traits, but not usable bounds.
macro_rules! either {
    ($kind:ident, $value:expr, $inner:ident => $body:expr) => {
        match $value {
            $kind::Postgres($inner) => $body,
            $kind::MySql($inner) => $body,
        }
    };
}

impl Database {
    pub async fn connect(target: &Target) -> Result<Self, Error> {
        let connect = async {
            Ok::<_, sqlx::Error>(match &target.0 {
                Options::Postgres(options) => Driver::Postgres(Box::new(options.connect().await?)),
                Options::MySql(options) => Driver::MySql(Box::new(options.connect().await?)),
            })
        };
        let cause = match timeout(CONNECT_TIMEOUT, connect).await {
            Ok(Ok(driver)) => return Ok(Self(driver)),
            Ok(Err(error)) => Error::from(error),
            Err(_) => Error::timed_out(CONNECT_TIMEOUT),
        };
        Err(Error::Unavailable(format!("cannot connect to {target}: {cause}")))
    }

    pub async fn close(self) {
        let _ = either!(Driver, self.0, driver => timeout(CLOSE_TIMEOUT, driver.close()).await);
    }

    pub fn dialect(&self) -> Dialect {
        match self.0 {
            Driver::Postgres(_) => Dialect::Postgres,
            Driver::MySql(_) => Dialect::MySql,
        }
    }

    /// Runs an operator's query in a read-only transaction, and stops reading at `rows_max`.
    pub async fn read(&mut self, query: &str, rows_max: usize) -> Result<Table, Error> {
        self.execute("START TRANSACTION READ ONLY").await?;
        let mut table = Table::default();
        let query = sqlx::raw_sql(AssertSqlSafe(query));
        either!(Driver, &mut self.0, driver => {
            let mut rows = query.fetch(&mut **driver);
            while table.rows.len() < rows_max && let Some(row) = rows.try_next().await? {
                if table.rows.is_empty() {
                    table.columns = row.columns().iter().map(|c| c.name().to_owned()).collect();
                }
                // An unprepared query is answered in text, whatever the columns' types.
                let cells = (0..row.len()).map(|column| row.try_get_unchecked(column));
                table.rows.push(cells.collect::<Result<_, _>>()?);
            }
        });
        // Another statement would first read the rest of the rows.
        if table.rows.len() < rows_max {
            self.execute("ROLLBACK").await?;
        }
        Ok(table)
    }

    /// Runs statements that have no parameters, and so must contain no user's text.
    pub async fn execute(&mut self, statements: &str) -> Result<(), Error> {
        let statements = sqlx::raw_sql(AssertSqlSafe(statements));
        either!(Driver, &mut self.0, driver => _ = statements.execute(&mut **driver).await?);
        Ok(())
    }

    fn statement(&self, sql: &str) -> Statement {
        Statement::new(self.dialect(), sql)
    }

    async fn run(&mut self, statement: Statement) -> Result<Vec<Row>, Error> {
        let (sql, values) = statement.into_parts();
        either!(Driver, &mut self.0, driver => {
            // The text varies with the size of the batch, so there is nothing to keep prepared.
            let query = sqlx::query(AssertSqlSafe(sql)).persistent(false);
            let query = values.into_iter().fold(query, |query, value| match value {
                Value::Text(text) => query.bind(text),
                Value::Integer(integer) => query.bind(integer),
            });
            Ok(query.fetch_all(&mut **driver).await?.into_iter().map(Row::from).collect())
        })
    }
}

impl Row {
    /// Empty for null.
    fn text(&self, column: usize) -> Result<String, Error> {
        let text: Option<String> = either!(Row, self, row => row.try_get_unchecked(column)?);
        Ok(text.unwrap_or_default())
    }

    fn integer(&self, column: usize) -> Result<i64, Error> {
        Ok(either!(Row, self, row => row.try_get_unchecked(column)?))
    }
}

impl From<PgRow> for Row {
    fn from(row: PgRow) -> Self {
        Self::Postgres(row)
    }
}

impl From<MySqlRow> for Row {
    fn from(row: MySqlRow) -> Self {
        Self::MySql(row)
    }
}
