//! `throng events`: those that a destination has not taken.

use serde_json::Value;

use crate::client::Connection;
use crate::exit::Exit;
use crate::resource::print_list;
use crate::terminal::Output;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  throng events list\n  throng events resend")]
pub struct Options {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    connection: Connection,

    #[command(flatten)]
    output: Output,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the events that are kept, and why
    List,
    /// Try every kept event now, and not when its wait is over
    Resend,
}

pub async fn run(Options { command, connection, output }: Options) -> anyhow::Result<Exit> {
    let api = connection.open()?;
    match command {
        Command::List => {
            let fields = ["destination", "timestamp", "type", "subject", "cause"];
            print_list(&api, "/events/kept".into(), fields, output).await
        }
        Command::Resend => {
            let reply: Value = api.post("/events/resend").repeatable().read().await?;
            let text = "Kept events will be tried within a minute; see `throng status`";
            output.print(&reply, text).map(|()| Exit::Done)
        }
    }
}
