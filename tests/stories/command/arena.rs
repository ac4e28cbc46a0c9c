use super::Shell;
use crate::harness::json;

#[tokio::test]
async fn wheelchair_places_are_no_part_of_the_best_seats() {
    let shell = Shell::open().await;
    let kinds = ["standard", "standard", "wheelchair", " Wheelchair", "standard", "companion"];
    let seats = (1..).zip(kinds).map(|(seat, kind)| format!("Stalls,A,{seat},{kind}\n"));
    shell.write("plan.csv", format!("section,row,seat,type\n{}", seats.collect::<String>()));
    let create = "stock create hall --plan plan.csv --hold-back type=companion --hold-back";

    shell.exits(1, &format!("{create} type=wheelchairs")).await.says("no seat has `wheelchairs`");
    shell.exits(1, &format!("{create} kind=wheelchair")).await.says("kind");
    shell.run("stock list --json").await.has(json!({"items": []}));
    shell.run(&format!("{create} type=wheelchair")).await.says("Held back 3 seats in hall-held");
    assert_eq!(shell.app.buy("ana", "hall", 2).await["items"][0]["seats"], json!(["A-1", "A-2"]));
    shell.app.buy("ben", "hall", 2).await.fails(409, "sold_out");
    assert_eq!(
        shell.app.buy("cem", "hall-held", 2).await["items"][0]["seats"],
        json!(["A-3", "A-4"])
    );

    shell.run("stock transfer hall-held --to hall --all").await.says("Moved 1 unit");
    for token in ["", " --token dev-admin:another"] {
        let again = shell.run(&format!("{create} type=wheelchair --json{token}")).await;
        again.says("hall keeps 1 seat").has(json!({"available": 2}));
    }
    shell.run("stock verify hall").await.says("2 went to them").says("against hall-held");
    shell.run("stock create other --plan plan.csv --hold-back Seat=1").await.says("back 1 seat");

    shell.run("stock create open --plan plan.csv").await;
    let too_late = "stock create open --plan plan.csv --hold-back Seat=1";
    shell.exits(1, too_late).await.says("already exists");
}

#[tokio::test]
async fn nothing_is_on_sale_until_the_seats_are_held_back() {
    let shell = Shell::open().await;
    shell.write("plan.csv", "section,row,seat,type\nStalls,A,1,wheelchair\nStalls,A,2,standard\n");
    shell.run("stock create hall-held --quantity 1").await;
    let create = "stock create hall --plan plan.csv --hold-back type=wheelchair --closes-at +1h";

    shell.exits(1, create).await.says("run this again");
    shell.app.buy("ana", "hall", 1).await.fails(409, "not_open");

    shell.run("stock delete hall-held --yes --force").await;
    shell.run(create).await.says("Held back 1 seat");
    assert_eq!(shell.app.buy("ben", "hall", 1).await["items"][0]["seats"], json!(["A-2"]));
    let stock = shell.app.admin().get("/v1/stocks/hall/settings").await.is(200);
    assert!(stock["opens_at"].is_null() && stock["closes_at"].is_string());

    shell.run("stock reschedule hall --opens-at +10m").await;
    shell.run(create).await.says("keeps the times");
    let stock = shell.app.admin().get("/v1/stocks/hall/settings").await.is(200);
    assert!(stock["opens_at"].is_string());
}

#[tokio::test]
async fn another_admin_finishes_holding_back() {
    let shell = Shell::open().await;
    shell.write("plan.csv", "row,seat,type\nA,1,wheelchair\nA,2,wheelchair\nA,3,standard\n");
    let create = "stock create hall --plan plan.csv --hold-back type=wheelchair";
    shell.run("stock create hall-held --quantity 1").await;
    shell.exits(1, create).await.says("run this again");
    shell.run("stock delete hall-held --yes --force").await;
    shell.run("stock create hall-held --plan-from hall").await;
    shell.run("stock transfer hall --to hall-held --seats A-1").await;

    shell.run(&format!("{create} --token dev-admin:another")).await.says("Held back 2 seats");
    shell.app.assert_units("hall-held", [2, 0, 0]).await;
}

#[tokio::test]
async fn many_seats_move_in_parts_that_a_second_run_completes() {
    let shell = Shell::open().await;
    let seats: Vec<_> = (0..200).map(|seat| format!("S{seat}")).collect();
    shell.write("seats.csv", format!("seat\n{}\n", seats.join("\n")));
    shell.run("stock create hall --seats-file seats.csv").await;
    shell.run("stock create house --plan-from hall").await;
    let order = shell.app.order("ana", json!([{"stock": "hall", "seats": ["S120"]}])).await.is(201);
    let transfer = "stock transfer hall --to house --seats-file seats.csv --key k";

    shell.exits(1, transfer).await.says("the first 100 seats were moved").says("S120");
    shell.app.command_order(&order, "cancel", json!({})).await.is(200);
    shell.run(transfer).await.says("Moved 100 units").says("moved 100 before");
    shell.app.assert_units("house", [200, 0, 0]).await;
}

#[tokio::test]
async fn a_change_keeps_the_settings_that_it_leaves_out() {
    let shell = Shell::open().await;
    shell
        .run("stock create s --quantity 5 --hold 10m --limit-per-buyer 1 --per-ip-per-minute 9")
        .await;
    shell.run("poll create p a b --per-ip-per-minute 9").await;
    shell.run("stock set s --limit-per-buyer none --peak 2000").await.says("Peak: 2,000 a second");
    let kept = json!({"limit_per_buyer": null, "hold_seconds": 600, "peak_per_second": 2_000});
    shell.run("stock settings s").await.has(kept);

    for limit in ["stock limit s --json", "poll limit p --json"] {
        let both = json!({"per_ip_per_minute": 9, "per_device_per_minute": 3});
        shell
            .run(&format!("{limit} --per-device-per-minute 3"))
            .await
            .has(json!({"rate_limit": both}));
        shell.run(&format!("{limit} --clear")).await.has(json!({"rate_limit": null}));
    }
}
