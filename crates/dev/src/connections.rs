//! Speaks HTTP to clients, and lets requests finish when the server stops.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::body::Body;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::gateway::Gateway;

/// Also how long an idle connection is kept. Shorter, and pooled clients meet closed sockets.
const HEAD_TIMEOUT: Duration = Duration::from_secs(30);

/// Room for the longest request line, 100 ids of 128 characters, several times over.
const HEAD_BYTES_MAX: usize = 64 * 1024;

/// Longer than the deadline of a crowd's request. A stalled client or a slow batch is cut off.
const STOP_GRACE: Duration = Duration::from_secs(2);

/// Serves until `stopping` changes, and then until the requests under way have their answers.
pub async fn serve(
    listener: std::net::TcpListener,
    gateway: Gateway,
    mut stopping: watch::Receiver<()>,
) {
    let mut listener = TcpListener::from_std(listener).expect("another runtime has accepted it");
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            (socket, peer) = Listener::accept(&mut listener) => {
                connections.spawn(converse(socket, peer.ip(), gateway.clone(), stopping.clone()));
            }
            Some(_) = connections.join_next() => {}
            _ = stopping.changed() => break,
        }
    }
    drop(listener);
    let answered = async { while connections.join_next().await.is_some() {} };
    tokio::time::timeout(STOP_GRACE, answered).await.ok();
    connections.shutdown().await;
}

async fn converse(
    socket: TcpStream,
    peer: IpAddr,
    gateway: Gateway,
    mut stopping: watch::Receiver<()>,
) {
    socket.set_nodelay(true).ok();
    let service = service_fn(|request: http::Request<_>| {
        let response = gateway.handle(request.map(Body::new), peer);
        async { Ok::<_, Infallible>(response.await) }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_header_size(HEAD_BYTES_MAX)
        // Otherwise each connection reads up to 400 KB ahead of a body that waits for room.
        .max_buf_size(HEAD_BYTES_MAX)
        // A function runs to its end on Lambda, even if its caller hangs up.
        .half_close(true)
        .serve_connection(TokioIo::new(socket), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        _ = connection.as_mut() => {}
        _ = stopping.changed() => {
            connection.as_mut().graceful_shutdown();
            connection.await.ok();
        }
    }
}
