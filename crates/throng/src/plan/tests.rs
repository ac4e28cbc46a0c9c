use std::collections::BTreeSet;
use std::time::Duration;

use axum::body::Body;
use clap::{Args, Command, FromArgMatches, ValueEnum};
use http::Request;
use serde_json::{Value, json};
use throng_api::{Context, Function, Identity};
use throng_core::log::{self, Cursor, Log, Shard};
use throng_core::{Clock, Env, Tables, store};
use throng_local::{Engine, Meter, Realistic, Stream};
use tower::ServiceExt;

use super::units::Operation;
use super::*;

fn plan(flags: &str) -> anyhow::Result<Value> {
    let command = Options::augment_args(Command::new("plan").no_binary_name(true));
    let options = Options::from_arg_matches(&command.try_get_matches_from(flags.split(' '))?)?;
    Ok(json!(Plan::new(&options.event, &options.prices)?))
}

fn to_raise(plan: &Value) -> BTreeSet<&str> {
    let quotas = plan["quotas"].as_array().unwrap().iter().filter(|quota| quota["raise"] == true);
    quotas.map(|quota| quota["name"].as_str().unwrap()).collect()
}

fn dollars(plan: &Value, name: &str) -> f64 {
    let line = plan["bill"]["lines"].as_array().unwrap().iter().find(|line| line["name"] == name);
    line.unwrap()["dollars"].as_f64().unwrap()
}

#[test]
fn a_small_event_fits_the_defaults() {
    let plan = plan("--peak 400 --duration 1m").unwrap();
    assert_eq!(to_raise(&plan), BTreeSet::new());
    assert_eq!(
        plan["parameters"],
        json!({"PeakWriteUnits": 4000, "LogShards": 0, "ProvisionedConcurrency": 0})
    );
}

#[test]
fn votes_from_kafka_need_pollers_and_concurrency_but_no_gateway() {
    let plan = plan("--peak 80000 --total 5000000 --mode buffered --kafka").unwrap();
    assert_eq!(plan["parameters"]["KafkaPollers"], 4);
    assert_eq!(plan["parameters"]["KafkaReservedConcurrency"], 20);
    assert_eq!(plan["parameters"]["ProvisionedConcurrency"], 0);
    assert!(!to_raise(&plan).contains("API Gateway requests/s"));
    assert!(dollars(&plan, "kafka-pollers") > 0.0);
}

#[test]
fn a_television_vote_names_every_limit_that_would_stop_it() {
    assert_eq!(
        to_raise(&plan("--peak 83000 --total 5000000 --viewers 1000000").unwrap()),
        BTreeSet::from([
            "API Gateway requests/s",
            "AppSync Events connections/s",
            "AppSync Events outbound messages/s",
            "CloudWatch Logs CreateLogStream/s",
            "CloudWatch Logs PutLogEvents/s",
            "DynamoDB write units/s for a table",
            "DynamoDB write units/s on a new table",
            "Lambda concurrent executions",
        ])
    );
}

const SHOW: &str = "--peak 83000 --total 5000000";

#[test]
fn a_provisioned_environment_covers_ten_requests_a_second_of_one_function() {
    let parameters = &plan(SHOW).unwrap()["parameters"];
    assert_eq!(parameters["VoteProvisionedConcurrency"], 9_400);
    assert_eq!(parameters["DecrementProvisionedConcurrency"], 0);
    assert_eq!(parameters["TickReservedConcurrency"], 10);
    let slow = plan(&format!("{SHOW} --latency 200ms")).unwrap();
    assert_eq!(slow["parameters"]["VoteProvisionedConcurrency"], 19_800);
}

#[test]
fn managed_instances_need_vcpus_in_place_of_concurrency_and_share_writes_when_busy() {
    let managed = plan(&format!("{SHOW} --compute managed")).unwrap();
    assert_eq!(managed["parameters"]["VoteManagedEnvironments"], 104);
    assert_eq!(managed["parameters"]["ProvisionedConcurrency"], 0);
    let raise = to_raise(&managed);
    assert!(raise.contains("EC2 vCPUs") && !raise.contains("Lambda concurrent executions"));
    assert_eq!(managed["units"]["write"], 1.1);
    assert_eq!(plan("--peak 100 --compute managed").unwrap()["units"]["write"], 2.0);
}

#[test]
fn managed_instances_are_planned_whole_and_twice_over() {
    let vcpus = |flags: &str| {
        let plan = plan(&format!("{flags} --compute managed")).unwrap();
        let mut quotas = plan["quotas"].as_array().unwrap().iter();
        quotas.find(|quota| quota["name"] == "EC2 vCPUs").unwrap()["needed"].clone()
    };
    assert_eq!([vcpus("--peak 100"), vcpus(SHOW)], [24, 288]);
}

#[test]
fn only_the_table_that_takes_the_peak_is_warmed() {
    let warmed = |flags: &str| {
        let parameters = &plan(flags).unwrap()["parameters"];
        ["PeakWriteUnits", "OrdersWriteUnits"].map(|name| parameters[name].as_u64())
    };
    assert_eq!(warmed(SHOW), [Some(665_000), Some(4_000)]);
    assert_eq!(warmed(&format!("{SHOW} --mode buffered")), [Some(4_000), None]);
    assert_eq!(warmed("sale --peak 1000"), [Some(17_000), Some(8_000)]);
    assert_eq!(warmed("sale --peak 20000 --quantity 100"), [Some(4_000), None]);
}

#[test]
fn a_long_recount_gets_a_whole_processor_and_the_reads_that_it_needs() {
    let seconds = |plan: &Value| plan["recount_seconds"].as_u64().unwrap();
    assert!((10..=15).contains(&seconds(&plan(SHOW).unwrap())));

    let plan = plan("--peak 83000 --total 20000000").unwrap();
    assert_eq!(plan["parameters"]["TickMemory"], 1_769);
    assert!((12..=20).contains(&seconds(&plan)));
    assert!(to_raise(&plan).contains("DynamoDB read units/s for a table"));
}

#[test]
fn a_billion_and_a_half_ballots_fit_the_functions() {
    let plan = plan("--peak 50000 --duration 9h --total 1500000000 --mode buffered").unwrap();
    assert_eq!(plan["parameters"]["IngestMemory"], 7_168);
    assert!((1_000..1_500).contains(&plan["recount_seconds"].as_u64().unwrap()));
}

#[test]
fn each_alternative_costs_what_a_plan_with_its_flags_does() {
    let show = format!("{SHOW} --viewers 1000000");
    let alternatives = plan(&show).unwrap()["alternatives"].take();
    assert_eq!(alternatives.as_array().unwrap().len(), 8);
    for other in alternatives.as_array().unwrap() {
        let own_plan = plan(&format!("{show} {}", other["flags"].as_str().unwrap())).unwrap();
        assert_eq!(own_plan["bill"]["dollars"], other["dollars"], "{other}");
    }
    let bill = |flags| plan(&format!("{show} {flags}")).unwrap()["bill"].take();
    assert_eq!(bill("--no-push"), bill("--read-every 1s"));
}

#[test]
fn cognito_is_priced_by_tier_and_only_for_people() {
    let with = |tier: &str| plan(&format!("{SHOW} --sign-in {tier}")).unwrap();
    assert!((dollars(&with("essentials"), "sign-in") - 75_000.0).abs() < 1.0);
    assert!((dollars(&with("lite"), "sign-in") - (550.0 + 4_140.0 + 13_000.0)).abs() < 25.0);
    assert!(to_raise(&with("lite")).contains("Cognito sign-ins/s"));
    assert!(!plan("take --peak 9 --sign-in lite").unwrap().to_string().contains("Cognito"));
}

#[test]
fn guests_pay_for_a_page_and_a_token_each_and_name_what_is_left_out() {
    let show = "--peak 83000 --total 5000000 --mode buffered --compute managed --sign-in";
    let guests = plan(&format!("{show} guests")).unwrap();
    assert_eq!(dollars(&guests, "cloudfront"), 15.0);
    assert!((10.0..10.1).contains(&dollars(&guests, "gateway")));
    assert!(guests["bill"]["left_out"].as_str().unwrap().contains("provider"));

    let fewer = |sign_in| plan(&format!("{show} {sign_in} --voters 100000")).unwrap();
    assert!((dollars(&fewer("guests"), "cloudfront") - 5.2).abs() < 1e-9);
    assert!((dollars(&fewer("cognito"), "sign-in") - 550.0).abs() < 1e-9);
    assert!(plan("sale --peak 9 --sign-in guests").is_err());
}

#[test]
fn the_bill_follows_the_writes_and_the_prices() {
    let listed = plan("--peak 10000 --total 1000000").unwrap();
    assert_eq!(dollars(&listed, "gateway"), 1.0);
    // Two units a vote, and a fiftieth of one for the recount to copy it.
    assert!((1.26..1.27).contains(&dollars(&listed, "writes")));
    let own = plan("--peak 10000 --total 1000000 --price gateway=3.5").unwrap();
    assert_eq!(dollars(&own, "gateway"), 3.5);
}

#[test]
fn an_event_that_cannot_happen_is_refused() {
    for flags in [
        "order --mode buffered",
        "--total 999999",
        "--price tea=1",
        "--price logs=-1",
        "--read-every 0s",
    ] {
        assert!(plan(&format!("--peak 10 {flags}")).is_err(), "{flags}");
    }
}

/// One function environment on a metered store, called through the API's routes.
struct Bench {
    env: Env,
    router: axum::Router,
}

impl Bench {
    async fn new() -> Self {
        let (engine, tables, clock) = (Engine::memory(), Tables::named("plan"), Clock::default());
        tables.create_if_missing(&store::client(engine.sdk_config())).await.unwrap();
        let now = clock.now();
        let stream = Stream::memory("plan", 1, Duration::from_millis(now.millis() as u64));
        let env = Env::builder(store::client(Realistic::over(&engine, 1).sdk_config()), tables);
        let env =
            env.clock(Clock::starting_at(now)).seed(1).log(Log::new(stream.sdk_config(), "plan"));
        let functions = [Function::Vote, Function::Decrement, Function::Count, Function::Admin];
        Self { env: env.build(), router: throng_api::router(&functions) }
    }

    async fn send(&self, method: &str, path: &str, key: Option<u32>, body: Value) -> u16 {
        let identity =
            Identity { subject: "shop".into(), scopes: vec!["throng/admin".into()], device: None };
        let context = Context { env: self.env.clone(), identity: Some(identity), source_ip: None };
        let mut request =
            Request::builder().method(method).uri(format!("/v1{path}")).extension(context);
        if let Some(key) = key {
            request = request.header("idempotency-key", key);
        }
        let request =
            request.header("content-type", "application/json").body(Body::from(body.to_string()));
        self.router.clone().oneshot(request.unwrap()).await.unwrap().status().as_u16()
    }

    async fn perform(&self, operation: Operation, person: u32) -> u16 {
        let (name, key) = (format!("person-{person}@example.org"), Some(person));
        let ballot = json!({"voter": name, "choices": [format!("o{}", person % 10)]});
        let cart = json!({"buyer": name, "items": [{"stock": "it", "quantity": 1}]});
        let like = format!("/counters/it/likes/me?user={name}");
        let (method, path, key, body) = match operation {
            Operation::Vote => ("POST", "/polls/it/votes", None, ballot),
            Operation::Take => ("POST", "/stocks/it/take", None, json!({})),
            Operation::KeyedTake => ("POST", "/stocks/it/take", key, json!({})),
            Operation::Order | Operation::BestSeats | Operation::Entry => {
                ("POST", "/orders", key, cart)
            }
            Operation::Add => ("POST", "/counters/it/add", None, json!({})),
            Operation::KeyedAdd => ("POST", "/counters/it/add", key, json!({})),
            Operation::Like => ("PUT", like.as_str(), None, json!({})),
        };
        self.send(method, path, key, body).await
    }

    /// The average units of an operation on a new resource, its consumer's work included.
    async fn meter(operation: Operation, ingest: Ingest, stocked: u32) -> Units {
        let bench = Self::new().await;
        let options: Vec<_> = (0..10).map(|option| format!("o{option}")).collect();
        let (path, mut settings) = match operation {
            Operation::Vote => ("/polls/it", json!({"options": options, "ingest": ingest})),
            Operation::BestSeats => {
                let row = |row| json!({"id": format!("R{row}"), "count": 20});
                ("/stocks/it", json!({"rows": (0..10).map(row).collect::<Vec<_>>()}))
            }
            _ if operation.is_sale() => ("/stocks/it", json!({"quantity": stocked})),
            _ => ("/counters/it", json!({"ingest": ingest})),
        };
        // One lane of the log, with a second of its peak in one batch.
        settings["peak_per_second"] = json!(500);
        let people = if ingest == Ingest::Buffered { 500 } else { 100 };
        assert!(bench.send("PUT", path, None, settings).await < 300);
        bench.perform(operation, 0).await;

        let meter = Meter::default();
        let crowd = async {
            for person in 1..=people {
                let status = bench.perform(operation, person).await;
                assert!(if stocked == 0 { status == 409 } else { status < 300 }, "{status}");
            }
            let shard = Shard::list(&bench.env).await.unwrap().remove(0).id;
            let records = Cursor::after(&shard, None).next(&bench.env, 1000).await.unwrap();
            log::consume(&bench.env, &shard, &records.unwrap()).await.unwrap();
        };
        meter.measure(crowd).await;
        let (usage, people) = (meter.usage(), f64::from(people));
        Units { write: usage.write_units / people, read: usage.read_units / people }
    }
}

#[tokio::test(start_paused = true)]
async fn unit_costs_agree_with_the_meter() {
    let mut wrong = Vec::new();
    for &operation in Operation::value_variants() {
        let mut cases = vec![(Ingest::Direct, 100_000, operation.units(Ingest::Direct, 10))];
        match operation {
            // Its cost shows only over a whole draw.
            Operation::Entry => continue,
            // A stock in rows cannot start empty.
            Operation::BestSeats => {}
            _ if operation.is_sale() => {
                cases.push((Ingest::Direct, 0, operation.units_when_sold_out()));
            }
            _ => cases.push((Ingest::Buffered, 100_000, operation.units(Ingest::Buffered, 10))),
        }
        for (ingest, stocked, planned) in cases {
            let metered = Bench::meter(operation, ingest, stocked).await;
            // The margin is for what an environment does once a second, which is planned apart.
            let write_margin = 0.01 + planned.write * 0.03;
            // A buffered vote's plan allows for filing it again, which comes only in a longer poll.
            let later =
                if (operation, ingest) == (Operation::Vote, Ingest::Buffered) { 0.07 } else { 0.0 };
            if (metered.write + later - planned.write).abs() > write_margin
                || (metered.read - planned.read).abs() > 0.1
            {
                wrong.push(format!(
                    "{operation:?} {ingest:?} of {stocked}: {planned:?}, but {metered:?}"
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
