//! Puts the parts of `throng dev` together, and takes them down again.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Context, bail};
use futures::future::OptionFuture;
use throng_core::{Clock, Env};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinSet;

use crate::environments::{Environments, Launcher};
use crate::gateway::Gateway;
use crate::health::Health;
use crate::hosts::Hosts;
use crate::hub::Hub;
use crate::storage::Storage;
use crate::{
    Options, connections, delivery, events, guests, ingest, kafka, page, salvage, scheduler, thread,
};

/// Crowds connect all at once. The system lowers this to its own limit.
const CONNECTION_BACKLOG: u32 = 8192;

/// A running `throng dev`. Dropping it ends all its work wherever that has got to, as a crash does.
pub struct Server {
    address: SocketAddr,
    gateway: Gateway,
    launcher: Launcher,
    stop: watch::Sender<()>,
    serving: JoinSet<()>,
    background: JoinSet<()>,
    damage: mpsc::Receiver<anyhow::Error>,
    storage: Storage,
}

impl Server {
    /// Returns once the server is ready for requests.
    pub async fn start(options: &Options) -> anyhow::Result<Self> {
        Self::start_with_clock(options, Clock::default()).await
    }

    /// The same, for a test that controls time.
    pub async fn start_with_clock(options: &Options, clock: Clock) -> anyhow::Result<Self> {
        let destinations = events::destinations(options)?;
        let listener = listen((options.host, options.port).into())?;
        let address = listener.local_addr()?;
        let storage = Storage::open(options, clock).await?;
        let check = storage.finish_check();
        let guests = guests::settings(options)?;
        let launcher = Launcher::new(&storage, clock, !destinations.is_empty(), options);
        salvage::mark_polls(&storage, &launcher).await.context("cannot finish the salvage")?;

        let (stop, stopping) = watch::channel(());
        let mut background = JoinSet::new();
        let hub = Hub::start(&storage, stopping.clone(), &mut background);
        let tick = scheduler::tick_forever(launcher.launch(), Some(Arc::new(hub.clone())));
        let sweep = OptionFuture::from(storage.engine.clone().map(scheduler::sweep_forever));
        let (report, damage) = mpsc::channel(1);
        let consume = ingest::consume_forever(launcher.launch(), storage.stream.clone());
        let (passed, has_passed) = oneshot::channel();
        // Only the tick certifies.
        background.spawn(async move {
            match check.await {
                Ok(()) => {
                    passed.send(()).ok();
                    tokio::join!(biased; tick, sweep);
                }
                Err(error) => _ = report.try_send(error),
            }
        });
        // The log gives its records up, so they must not go into a store that may be damaged.
        background.spawn(async move {
            if has_passed.await.is_ok() {
                consume.await;
            }
        });
        if storage.engine.is_none() {
            background.spawn(ingest::drain_forever(launcher.launch()));
        }
        if let Some(url) = &options.sql_url {
            background.spawn(delivery::start(url, options, &storage, launcher.launch()).await?);
        }
        if !destinations.is_empty() {
            let notify = events::start(launcher.launch(), &storage, destinations).await?;
            background.spawn(thread::on_its_own("notify", notify)?);
        }
        if let Some(consume) = kafka::consumer(options, launcher.launch())? {
            background.spawn(thread::on_its_own("kafka", consume)?);
        }

        let local_routes = page::routes().merge(guests::page(options)).merge(hub.routes());
        let environments = Environments::new(&launcher, options.environments);
        let health = Health { engine: storage.engine.clone(), stream: storage.stream.clone() };
        let hosts = Hosts::new(options.host, &options.allow_host);
        let gateway = Gateway::new(environments, health, hosts, guests, local_routes);
        let mut serving = JoinSet::new();
        let serve = connections::serve(listener.into_std()?, gateway.clone(), stopping);
        serving.spawn(thread::on_its_own("requests", serve)?);
        Ok(Self { address, gateway, launcher, stop, serving, background, damage, storage })
    }

    /// Such as `http://127.0.0.1:8080`.
    pub fn url(&self) -> String {
        let ip = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    /// The way in that needs no socket.
    pub fn gateway(&self) -> Gateway {
        self.gateway.clone()
    }

    /// A new function environment on this server's store.
    pub fn environment(&self) -> Env {
        self.launcher.launch()
    }

    /// Ends if the store is found to be damaged, after which it takes no writes.
    pub async fn damage(&mut self) -> anyhow::Error {
        match self.damage.recv().await {
            Some(error) => error,
            None => std::future::pending().await,
        }
    }

    /// Finishes the requests under way, then lets go of the port and the data directory.
    pub async fn stop(mut self) {
        self.stop.send_replace(());
        self.serving.join_next().await;
        self.background.shutdown().await;
        drop(self.storage.directory);
    }
}

fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let port = address.port();
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart have the port at once. On Windows it would let two servers share it.
    socket.set_reuseaddr(cfg!(unix))?;
    match socket.bind(address).and_then(|()| socket.listen(CONNECTION_BACKLOG)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use; pass another with --port, or --port 0 for any free one")
        }
        listener => listener.with_context(|| format!("cannot listen on {address}")),
    }
}
