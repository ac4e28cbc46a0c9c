//! Lists of orders, by buyer or by stock, in no meaningful order.

use super::id::orders_of;
use super::{Order, OrderId, OrderView, State, links};
use crate::base::{Caller, Error, Id, Page, Person, Result, Right, Slice};
use crate::resource::Head;
use crate::sales::stocks::{OrderSecret, Stock};
use crate::storage::{BULK_BUDGET, Call, Env};

/// These bound the cost of looking for a state or a buyer that few orders have.
const READS_PER_PAGE_MAX: usize = 10;
const SEARCHED_PER_READ_MIN: usize = 200;

/// A service gives a stock, a buyer or both. A user's list is always their own.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    pub stock: Option<Id>,
    pub buyer: Option<Person>,
    pub state: Option<State>,
    /// Also finds the spellings of `buyer` that only `stock` takes for one person, such as a number
    /// dialled in its `phone_region`. Where there can be any, all of its orders are read.
    pub any_spelling: bool,
}

/// Where the orders are looked for.
enum Source<'a> {
    Buyer(&'a Person),
    Stock(&'a Id),
}

#[tracing::instrument(level = "debug", skip_all)]
pub async fn list(
    env: &Env,
    caller: &Caller,
    filter: &Filter,
    slice: &Slice,
) -> Result<Page<OrderView>> {
    let call = env.within(BULK_BUDGET);
    let (source, buyer) = filter.source(caller)?;
    let after = slice.after.as_deref().map(OrderId::parse).transpose();
    after.map_err(|_| Slice::unknown_cursor())?;
    let source = match filter.stock.as_ref().zip(buyer).filter(|_| filter.any_spelling) {
        Some((stock, buyer))
            if caller.has(Right::ReadPeople)
                && Head::<Stock>::load(&call, stock).await?.definition.scatters(buyer) =>
        {
            Source::Stock(stock)
        }
        _ => source,
    };
    let is_search =
        matches!(source, Source::Stock(_)) && (filter.state.is_some() || buyer.is_some());
    let limit = if is_search { slice.limit.max(SEARCHED_PER_READ_MIN) } else { slice.limit };

    let mut page = Page { items: Vec::new(), next: slice.after.clone() };
    for _ in 0..READS_PER_PAGE_MAX {
        let rest = Slice { after: page.next, limit };
        let Page { items, next } = match source {
            Source::Buyer(buyer) => of_buyer(&call, buyer, &rest).await?,
            Source::Stock(stock) => {
                let after = rest.after.as_deref().map(OrderId::parse).transpose()?;
                of_stock(&call, stock, after, &rest).await?
            }
        };
        page.next = next;
        for order in items.into_iter().filter(|order| filter.admits(order)) {
            if let Some(buyer) = buyer
                && !is_of(&call, caller, &order, buyer).await?
            {
                continue;
            }
            if page.items.len() == slice.limit {
                let next = page.items.last().map(|last: &OrderView| last.id.to_string());
                return Ok(Page { items: page.items, next });
            }
            page.items.push(OrderView::of(&call, order).await);
        }
        if page.next.is_none() || page.items.len() == slice.limit {
            break;
        }
    }
    Ok(page)
}

impl Filter {
    fn admits(&self, order: &Order) -> bool {
        let names = |stock: &Id| order.items.iter().any(|item| item.stock == *stock);
        self.state.is_none_or(|state| order.state == state) && self.stock.as_ref().is_none_or(names)
    }

    /// Also gives the buyer whose orders are wanted, if any.
    fn source<'a>(&'a self, caller: &'a Caller) -> Result<(Source<'a>, Option<&'a Person>)> {
        let subject = caller.person_or_reader()?;
        match (&self.stock, &self.buyer, caller.has(Right::ReadPeople)) {
            (_, Some(buyer), false) if buyer != subject => {
                Err(Error::Forbidden("only a service may list another buyer's orders"))
            }
            (_, _, false) => Ok((Source::Buyer(subject), Some(subject))),
            (None, _, true) if self.any_spelling => {
                Err(Error::invalid("any_spelling", "needs ?stock="))
            }
            (_, Some(buyer), true) => Ok((Source::Buyer(buyer), Some(buyer))),
            (Some(stock), None, true) => Ok((Source::Stock(stock), None)),
            (None, None, true) => Err(Error::invalid("stock", "give ?stock= or ?buyer=")),
        }
    }
}

/// Whether a stock of the order takes its buyer for `buyer`. A user is only what their token says.
async fn is_of(call: &Call<'_>, caller: &Caller, order: &Order, buyer: &Person) -> Result<bool> {
    let Some(named) = &order.buyer else { return Ok(false) };
    if named == buyer || !caller.has(Right::ReadPeople) {
        return Ok(named == buyer);
    }
    Ok(order.stocks(call).await?.iter().flatten().any(|head| {
        let [named, buyer] = [named, buyer].map(|name| head.definition.canonical(name).ok());
        named.is_some() && named == buyer
    }))
}

/// With those of the buyer's other spellings that share their digest.
async fn of_buyer(call: &Call<'_>, buyer: &Person, slice: &Slice) -> Result<Page<Order>> {
    let digest = OrderSecret::load(call).await?.buyer_digest(buyer);
    call.page(orders_of(&digest), slice).await?.try_map(|item| Order::from_item(&item))
}

async fn of_stock(
    call: &Call<'_>,
    stock: &Id,
    mut after: Option<OrderId>,
    slice: &Slice,
) -> Result<Page<Order>> {
    let head = Head::<Stock>::load(call, stock).await?;
    let (partitions, mut ids) = (head.partitions(), Vec::new());
    let first = match &after {
        None => 0,
        Some(last) if partitions == head.definition.layout.partitions => last.partition(partitions),
        // Since the peak has been raised, only the order knows where it is listed.
        Some(last) => {
            let last = Order::load(call, last).await?.filter(|it| it.item_of(&head).is_some());
            last.ok_or_else(Slice::unknown_cursor)?.partition_in(&head)
        }
    };
    for partition in first..partitions {
        let query =
            links::partition(&head.scope, partition).query().limit(slice.lookahead() - ids.len());
        for link in call.query(query.after(after.take().as_ref().map(OrderId::as_str))).await? {
            ids.push(OrderId::parse(link.sk())?);
        }
        if ids.len() == slice.lookahead() {
            break;
        }
    }
    let Page { items: ids, next } = slice.page(ids, OrderId::to_string);
    Ok(Page { items: Order::load_many(call, &ids).await?, next })
}
