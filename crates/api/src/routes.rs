//! The one table of routes. The template and the OpenAPI document are checked against it.

use axum::Router;
use axum::routing::{MethodRouter, delete, get, patch, post, put};
use http::Method;
use throng_core::error::Error;

use crate::{Problem, counters, live, operation, orders, polls, stocks};

/// The Lambda functions that serve requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Function {
    Vote,
    Decrement,
    Count,
    Read,
    Admin,
}

impl Function {
    pub const ALL: [Self; 5] = [Self::Vote, Self::Decrement, Self::Count, Self::Read, Self::Admin];

    /// A [`router`] of this function alone. Inlined, so that its binary holds no other's code.
    #[inline(always)]
    pub fn router(self) -> Router {
        mount(self.table())
    }

    /// The name of its binary.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vote => "vote",
            Self::Decrement => "decrement",
            Self::Count => "count",
            Self::Read => "read",
            Self::Admin => "admin",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// A token is optional.
    Public,
    Token,
}

#[derive(Clone, Debug)]
pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub function: Function,
    pub access: Access,
}

type Table = Vec<(Route, MethodRouter)>;

macro_rules! tables {
    ($($function:ident: $table:ident {
        $($access:ident $method:ident $path:literal => $handler:path,)*
    })*) => {
        $(fn $table() -> Table {
            vec![$((
                Route {
                    method: stringify!($method).to_uppercase().parse().expect("a method's name"),
                    path: concat!("/v1", $path),
                    function: Function::$function,
                    access: Access::$access,
                },
                $method($handler),
            )),*]
        })*

        impl Function {
            #[inline(always)]
            fn table(self) -> Table {
                match self {
                    $(Self::$function => $table(),)*
                }
            }
        }
    };
}

tables! {
    Vote: vote {
        Token  post   "/polls/{id}/votes"       => polls::vote,
        Token  post   "/polls/{id}/votes/batch" => polls::vote_batch,
    }
    Decrement: decrement {
        Token  post   "/stocks/{id}/take"       => stocks::take,
        Token  post   "/stocks/{id}/restock"    => stocks::restock,
        Token  post   "/stocks/{id}/withdraw"   => stocks::withdraw,
        Token  post   "/orders"                 => orders::place,
        Token  get    "/orders"                 => orders::list,
        Token  get    "/orders/{id}"            => orders::get,
        Token  post   "/orders/{id}/confirm"    => orders::confirm,
        Token  post   "/orders/{id}/extend"     => orders::extend,
        Token  post   "/orders/{id}/amend"      => orders::amend,
        Token  post   "/orders/{id}/cancel"     => orders::cancel,
    }
    Count: count {
        Token  post   "/counters/{id}/add"      => counters::add,
        Token  post   "/counters/add"           => counters::add_batch,
        Token  put    "/counters/{id}/likes/me" => counters::like,
        Token  delete "/counters/{id}/likes/me" => counters::unlike,
    }
    Read: read {
        Token  get    "/polls/{id}/votes/me"    => polls::own_ballot,
        Public get    "/polls/{id}"             => polls::read,
        Public get    "/stocks/{id}"            => stocks::read,
        Public get    "/stocks/{id}/seats"      => stocks::seats,
        Public get    "/stocks/{id}/draw"       => stocks::draw,
        Token  get    "/counters/{id}/likes/me" => counters::own_like,
        Token  get    "/likes/me"               => counters::own_likes,
        Public get    "/counters/{id}"          => counters::read,
        Public get    "/counters"               => counters::read_many,
        Public get    "/live/{kind}/{id}"       => live::locate,
    }
    Admin: admin {
        Token  get    "/polls"                  => polls::list,
        Token  put    "/polls/{id}"             => polls::create,
        Token  patch  "/polls/{id}"             => polls::patch,
        Token  delete "/polls/{id}"             => polls::delete,
        Token  post   "/polls/{id}/close"       => polls::close,
        Token  post   "/polls/{id}/certify"     => polls::certify,
        Token  post   "/polls/{id}/publish"     => polls::publish,
        Token  post   "/polls/{id}/exclusions"  => polls::exclude,
        Token  get    "/polls/{id}/exclusions"  => polls::exclusions,
        Token  get    "/polls/{id}/ballots"     => polls::ballots,
        Token  get    "/polls/{id}/timeline"    => polls::timeline,
        Token  get    "/stocks"                 => stocks::list,
        Token  put    "/stocks/{id}"            => stocks::create,
        Token  patch  "/stocks/{id}"            => stocks::patch,
        Token  delete "/stocks/{id}"            => stocks::delete,
        Token  get    "/stocks/{id}/books"      => stocks::books,
        Token  get    "/stocks/{id}/timeline"   => stocks::timeline,
        Token  put    "/counters/{id}"          => counters::configure,
        Token  delete "/counters/{id}"          => counters::delete,
        Token  get    "/counter-groups"         => counters::groups,
        Token  get    "/counter-groups/{name}"  => counters::group,
        Token  put    "/counter-groups/{name}"  => counters::put_group,
        Token  delete "/counter-groups/{name}"  => counters::delete_group,
        Token  post   "/counter-imports"        => counters::import,
        Token  get    "/counter-values"         => counters::export,
        Token  get    "/me"                     => operation::me,
        Token  get    "/status"                 => operation::status,
        Token  get    "/actions"                => operation::actions,
        Token  get    "/set-aside"              => operation::set_aside,
        Token  get    "/events/kept"            => operation::kept_events,
        Token  post   "/events/resend"          => operation::resend_events,
        Token  post   "/deliveries/resync"      => operation::resync,
        Token  post   "/erasures"               => orders::erase,
    }
}

pub fn routes() -> Vec<Route> {
    Function::ALL.into_iter().flat_map(Function::table).map(|(route, _)| route).collect()
}

/// Serves the routes of these functions. Each request needs a [`Context`](crate::Context).
pub fn router(functions: &[Function]) -> Router {
    mount(functions.iter().flat_map(|function| function.table()).collect())
}

fn mount(table: Table) -> Router {
    (table.into_iter())
        .fold(Router::new(), |router, (route, handler)| match route.path {
            // axum picks a path before a method, so the batch route would hide the counter `add`.
            "/v1/counters/{id}" => {
                router.route("/v1/counters/add", handler.clone()).route(route.path, handler)
            }
            path => router.route(path, handler),
        })
        .fallback(async || Problem::from(Error::NotFound("this route".to_owned())))
        .method_not_allowed_fallback(async || Problem::wrong_method())
        // Builds each handler's service now, and not for every request.
        .with_state(())
}
