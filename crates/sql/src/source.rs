//! Where the database's address and credentials come from.

use throng_delivery::Secret;

use crate::{Database, Error, Target};

/// A fixed database, or a secret that names one.
pub enum Source {
    Fixed(Target),
    /// It is read at first use and after each failure to connect, so it can be rotated.
    Secret {
        secret: Secret,
        working: Option<Target>,
    },
}

impl Source {
    pub fn secret(secret: Secret) -> Self {
        Self::Secret { secret, working: None }
    }

    pub(crate) async fn connect(&mut self) -> Result<Database, Error> {
        let (secret, working) = match self {
            Self::Fixed(target) => return Database::connect(target).await,
            Self::Secret { secret, working } => (secret, working),
        };
        let target = match working.take() {
            Some(target) => target,
            None => Target::from_secret(&secret.read().await.map_err(Error::Unavailable)?)?,
        };
        let database = Database::connect(&target).await?;
        *working = Some(target);
        Ok(database)
    }
}
