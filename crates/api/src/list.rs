//! `?cursor=&limit=` and `{items, next_cursor}`.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::OnceLock;

use axum::extract::FromRequestParts;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use http::request::Parts;
use serde::Serialize;
use serde_json::json;
use throng_core::error::Error;
use throng_core::{Page, Slice, fingerprint};
use utoipa::openapi::schema::{Object, Schema, SchemaType, Type};
use utoipa::openapi::{Ref, RefOr};
use utoipa::{PartialSchema, ToSchema};

use crate::describe::{Describe, Operation};
use crate::params::Params;
use crate::problem::Problem;
use crate::reply::{self, Reply};

const LIMIT_DEFAULT: usize = 100;
const CHECK_DIGITS: usize = 16;

/// Lambda fails a reply over 6 MiB, measured after it is escaped into a string, which may double it.
const PAGE_BYTES_MAX: usize = 3_000_000;

/// Longer than any position, and shorter than the longest sort key that DynamoDB takes.
const CURSOR_BYTES_MAX: usize = 512;

/// A request for part of a list, of at most `LIMIT_MAX` items.
///
/// A cursor carries a checksum of its position and its list, so one that was altered or belongs to
/// another list is refused. It is no secret and grants nothing: each page is authorized anew.
pub(crate) struct Listing<const LIMIT_MAX: usize = 1_000> {
    slice: Slice,
    /// Kept here so that it lives as long as `slice`.
    shorter: OnceLock<Slice>,
    list: String,
}

impl<S: Sync, const LIMIT_MAX: usize> FromRequestParts<S> for Listing<LIMIT_MAX> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let params = Params::of(parts);
        let limit = params.get("limit")?.unwrap_or(LIMIT_DEFAULT);
        if !(1..=LIMIT_MAX).contains(&limit) {
            Err(Error::invalid("limit", format!("must be from 1 to {LIMIT_MAX}")))?;
        }
        let mut list = vec![parts.uri.path(), params.text("stock"), params.text("buyer")];
        list.extend(
            ["state", "group"].map(|it| params.text(it)).iter().filter(|it| !it.is_empty()),
        );
        let list = fingerprint(&list);
        let cursor = params.get::<String>("cursor")?.filter(|cursor| !cursor.is_empty());
        let after = cursor.map(|cursor| position(&list, &cursor).ok_or_else(Slice::unknown_cursor));
        let slice = Slice { after: after.transpose()?, limit };
        Ok(Self { slice, shorter: OnceLock::new(), list })
    }
}

impl<const LIMIT_MAX: usize> Describe for Listing<LIMIT_MAX> {
    fn describe(operation: &mut Operation) {
        let meaning = "The `next_cursor` of the page before. Any other text is refused.";
        operation.takes_query::<String>("cursor", meaning);
        let limit = json!({"type": "integer", "minimum": 1, "maximum": LIMIT_MAX, "default": LIMIT_DEFAULT});
        operation.takes(json!({"name": "limit", "in": "query", "schema": limit}));
    }
}

#[derive(Serialize)]
pub(crate) struct List<T> {
    items: Vec<T>,
    next_cursor: Option<String>,
}

// By hand, because utoipa would copy `T` into it, under a name such as `List_Poll`.
impl<T: ToSchema> PartialSchema for List<T> {
    fn schema() -> RefOr<Schema> {
        let next_cursor = Object::builder()
            .schema_type(SchemaType::from_iter([Type::String, Type::Null]))
            .description(Some("Null on the last page."));
        Object::builder()
            .property("items", Ref::from_schema_name(T::name()).to_array_builder())
            .property("next_cursor", next_cursor)
            .required("items")
            .required("next_cursor")
            .into()
    }
}

impl<T: ToSchema> ToSchema for List<T> {
    fn name() -> Cow<'static, str> {
        match T::name().strip_suffix("Point") {
            Some(kind) => format!("{kind}Timeline").into(),
            None => format!("{}List", T::name()).into(),
        }
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((T::name().into(), T::schema()));
        T::schemas(schemas);
    }
}

impl<const LIMIT_MAX: usize> Listing<LIMIT_MAX> {
    /// Answers with what `fetch` finds, or with fewer items if they are large.
    pub async fn reply<'a, T: Serialize, F>(
        &'a self,
        fetch: impl Fn(&'a Slice) -> F,
    ) -> Reply<List<T>>
    where
        F: Future<Output = Result<Page<T>, Error>>,
    {
        let mut page = fetch(&self.slice).await?;
        if let Some(limit) = first_to_overflow(&page.items) {
            let shorter = Slice { limit: limit.max(1), ..self.slice.clone() };
            page = fetch(self.shorter.get_or_init(|| shorter)).await?;
        }
        let next_cursor = page.next.map(|position| cursor(&self.list, &position));
        reply::ok(&List { items: page.items, next_cursor })
    }

    pub fn slice(&self) -> &Slice {
        &self.slice
    }

    /// Answers with a page that has been kept within Lambda's limit already.
    pub fn reply_with<T>(&self, items: Items<T>, next: Option<String>) -> Reply<List<T>> {
        let next_cursor = json!(next.map(|position| cursor(&self.list, &position)));
        let mut text = String::from_utf8(items.0).expect("JSON is text");
        text += &format!(r#"],"next_cursor":{next_cursor}}}"#);
        Ok(reply::written(text))
    }
}

/// The start of a long page, to which each item is written as it comes.
pub(crate) struct Items<T>(Vec<u8>, PhantomData<fn(T)>);

impl<T> Default for Items<T> {
    fn default() -> Self {
        Self(br#"{"items":["#.to_vec(), PhantomData)
    }
}

impl<T: Serialize> Items<T> {
    pub fn push(&mut self, item: &T) {
        self.0.extend((!self.0.ends_with(b"[")).then_some(b','));
        serde_json::to_writer(&mut self.0, item).expect("items have string keys");
    }
}

fn first_to_overflow(items: &[impl Serialize]) -> Option<usize> {
    let mut bytes = 0;
    items.iter().position(|item| {
        bytes += serde_json::to_vec(item).map_or(0, |json| json.len());
        bytes > PAGE_BYTES_MAX
    })
}

fn cursor(list: &str, position: &str) -> String {
    let check = &fingerprint(&[list, position])[..CHECK_DIGITS];
    URL_SAFE_NO_PAD.encode(format!("{check}{position}"))
}

fn position(list: &str, given: &str) -> Option<String> {
    let text = String::from_utf8(URL_SAFE_NO_PAD.decode(given).ok()?).ok()?;
    let position = text.get(CHECK_DIGITS..).filter(|position| !position.is_empty())?;
    (given.len() <= CURSOR_BYTES_MAX && cursor(list, position) == given)
        .then(|| position.to_owned())
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;
    use http_body_util::BodyExt;
    use serde_json::Value;

    use super::*;

    #[tokio::test]
    async fn large_items_come_in_short_pages_that_lambda_can_return() {
        let slice = Slice { after: None, limit: 100 };
        let listing: Listing =
            Listing { slice, shorter: OnceLock::new(), list: "polls".to_owned() };
        let fetch = |slice: &Slice| {
            let items = vec!["\"".repeat(100_000); slice.limit];
            std::future::ready(Ok::<_, Error>(Page { items, next: Some(slice.limit.to_string()) }))
        };
        let body = listing.reply(fetch).await.into_response().into_body().collect().await.unwrap();
        let body = String::from_utf8(body.to_bytes().into()).unwrap();

        let page: Value = serde_json::from_str(&body).unwrap();
        assert_eq!(page["items"].as_array().unwrap().len(), 14);
        assert_eq!(position("polls", page["next_cursor"].as_str().unwrap()).unwrap(), "14");
        assert!(Value::String(body).to_string().len() < 6 << 20);
    }
}
