//! Whatever the API gives a page at a time.

use futures::{Stream, StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use tokio::sync::mpsc;

use super::connection::Api;
use super::error::Error;
use super::request::Request;

#[derive(Deserialize)]
pub struct Page<T> {
    /// A resync gives only how many orders it has sent.
    #[serde(alias = "orders")]
    pub items: T,
    pub next_cursor: Option<String>,
}

/// Each page from `cursor` on. `request` asks for the one that starts at a cursor.
pub fn pages<'a, T: DeserializeOwned>(
    cursor: Option<String>,
    request: impl Fn(Option<String>) -> Request<'a>,
) -> impl Stream<Item = Result<Page<T>, Error>> {
    stream::try_unfold((Some(cursor), request), async |(next, request)| {
        let Some(cursor) = next else { return Ok(None) };
        let page: Page<T> = request(cursor).read().await?;
        let next = page.next_cursor.clone().map(Some);
        Ok(Some((page, (next, request))))
    })
}

impl Api {
    /// Every item of a list, holding one page at a time.
    pub fn list<T: DeserializeOwned>(
        &self,
        path: String,
        page_size: u32,
    ) -> impl Stream<Item = Result<T, Error>> {
        let items = |page: Page<Vec<T>>| stream::iter(page.items.into_iter().map(Ok));
        self.pages_of(path, page_size).map_ok(items).try_flatten()
    }

    /// The items of each page of a long list, as JSON. The next page is fetched meanwhile.
    pub fn list_ahead(
        &self,
        path: String,
        page_size: u32,
    ) -> mpsc::Receiver<Result<Box<RawValue>, Error>> {
        let (api, (sender, receiver)) = (self.clone(), mpsc::channel(1));
        tokio::spawn(async move {
            let mut pages = api.pages_of::<Box<RawValue>>(path, page_size).boxed();
            while let Some(page) = pages.next().await
                && sender.send(page.map(|page| page.items)).await.is_ok()
            {}
        });
        receiver
    }

    fn pages_of<T: DeserializeOwned>(
        &self,
        path: String,
        page_size: u32,
    ) -> impl Stream<Item = Result<Page<T>, Error>> {
        let first = self.get(path).query("limit", page_size);
        pages(None, move |cursor| match cursor {
            Some(cursor) => first.clone().query("cursor", cursor),
            None => first.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::client::scripted::Scripted;

    #[tokio::test]
    async fn a_list_goes_on_past_an_empty_page() {
        let server = Scripted::replying([
            (200, json!({"items": [1], "next_cursor": "a+b"})),
            (200, json!({"items": [], "next_cursor": "c"})),
            (200, json!({"items": [2], "next_cursor": null})),
        ])
        .await;
        let items: Vec<u8> = server.api.list::<u8>("/polls".into(), 5).try_collect().await.unwrap();
        assert_eq!(items, [1, 2]);
        assert_eq!(server.requests()[1].target, "/v1/polls?limit=5&cursor=a%2Bb");
    }
}
