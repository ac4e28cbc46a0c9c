//! The parameter that names several counters.

use std::collections::BTreeSet;

use axum::extract::FromRequestParts;
use http::request::Parts;
use serde_json::json;
use throng_core::Id;
use throng_core::error::Error;

use crate::describe::{Describe, Operation};
use crate::params::Params;
use crate::problem::Problem;

/// `?ids=a,b`. An id that is named twice is read once.
pub(super) struct Ids(pub BTreeSet<Id>);

impl<S: Sync> FromRequestParts<S> for Ids {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let ids = Params::of(parts).get::<String>("ids")?;
        let ids = ids.ok_or_else(|| Error::invalid("ids", "is required, as in ?ids=a,b"))?;
        let ids = ids.split(',').map(|id| id.parse().map_err(|cause| Error::invalid("ids", cause)));
        Ok(Self(ids.collect::<Result<_, _>>()?))
    }
}

impl Describe for Ids {
    fn describe(operation: &mut Operation) {
        let id = operation.schema::<Id>();
        operation.takes(json!({
            "name": "ids",
            "in": "query",
            "required": true,
            "explode": false,
            "description": "Counters, separated by commas.",
            "schema": {"type": "array", "minItems": 1, "maxItems": 100, "items": id},
        }));
    }
}
