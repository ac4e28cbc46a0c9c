//! A talent show from the command line: several votes each, late messages, and two rounds.

use super::Shell;
use crate::harness::{Value, installed, json, skip};

/// A heat of two votes a phone, and a final that carries it over, both certified and exported.
async fn two_rounds() -> (Shell, Value) {
    let shell = Shell::open().await;
    let phones = "--voter-format phone --phone-region US --votes-per-voter 2";
    shell.run(&format!("poll create heat a b c {phones}")).await;
    let rows = "+1 202 555 0143,a,1\n(202) 555-0143,a,1\n2025550143,b,2\n12025550143,b,3\n\
                ann,a,4\n2025550144,c,5\n2025550145,a,\n2025550144,a,6\n";
    shell.write("heat-votes.csv", format!("voter,choices,key\n{rows}"));
    shell.run("poll withdraw heat c").await.says("Withdrawn: c");
    crate::harness::wait(1.1).await;
    let import = shell.exits(3, "poll import heat heat-votes.csv --json").await;
    import.has(json!({"cast": 3, "already_cast": 1, "refused": 4}));
    shell.run("poll close heat --wait").await.says("3 ballots from 2 voters");
    shell.run("poll export heat heat.csv").await;

    shell
        .run("poll create final a b --carry-from heat --votes-per-voter 2 --grace-seconds 1")
        .await;
    let sent_at = shell.app.in_seconds(-1);
    shell.write("late.csv", format!("voter,choices,key,sent_at\nana,b,1,{sent_at}\nana,b,2,\n"));
    shell.run("poll import final late.csv").await;
    let result = shell.run("poll close final --wait --json").await;
    shell.run("poll export final final.csv").await;
    assert!(shell.read("final.csv").contains(&sent_at));
    (shell, result.has(json!({"counts": {"a": 2, "b": 3}, "voters": 1})).json())
}

#[tokio::test]
async fn an_import_foresees_refusals_and_reads_a_pasted_key_as_the_same() {
    let shell = Shell::open().await;
    shell.run("poll create final a b --votes-per-voter 3 --grace-seconds 60").await;
    shell.run("poll withdraw final b").await;
    let rows = "ana,a,1,\nana,a,1\u{200b},\nbo,b,1,\ncy,a,1,2099-01-01T00:00:00Z\n";
    shell.write("votes.csv", format!("voter,choices,key,sent_at\n{rows}"));

    shell.exits(3, "poll import final votes.csv --dry-run").await.says("2 valid, 2 refused");
    shell.exits(3, "poll import final votes.csv").await.says("1 cast, 1 cast before, 2 refused");
}

#[tokio::test]
async fn verification_follows_the_chain_and_checks_the_cap() {
    let (shell, result) = two_rounds().await;
    shell.run("poll show final --watch").await.says("Ballots a second").says("from poll heat");
    for subject in ["final", "final.csv"] {
        let verdict = shell.run(&format!("poll verify {subject} --json")).await;
        verdict.has(json!({"verified": true, "earlier_rounds": ["heat"]}));
    }

    let mut stricter = result.clone();
    stricter["votes_per_voter"] = json!(1);
    shell.write("shown.json", stricter.to_string());
    shell.exits(4, "poll verify final.csv --result shown.json").await.says("the poll allows 1");
    let mut uncarried = result.clone();
    uncarried["counts"]["a"] = json!(0);
    uncarried["carried"]["counts"] = json!({"b": 1});
    shell.write("shown.json", uncarried.to_string());
    (shell.exits(4, "poll verify final.csv --result shown.json").await)
        .says("option a: 0 carried over, 2 certified");
    let heat = shell.read("heat.result.json");
    let mut circular: Value = serde_json::from_str(&heat).unwrap();
    circular["carried"] = json!({"poll": "heat", "digest": circular["digest"], "counts": {}});
    shell.write("heat.result.json", circular.to_string());
    shell.exits(4, "poll verify final.csv").await.says("carries counts from itself");
    shell.write("heat.result.json", heat);
    shell.write("heat.csv", shell.read("heat.csv").replacen(",b,", ",a,", 1));
    shell.exits(4, "poll verify final.csv").await.says("poll heat, digest");
    std::fs::remove_file(shell.path("heat.csv")).unwrap();
    shell.run("poll verify final.csv").await.says("Not checked: the counts carried from poll heat");

    if !installed("python3") {
        return skip("python3 is not installed");
    }
    let expected = json!({
        "digest": result["digest"], "counts": {"b": 2}, "voters": 1, "most_ballots_of_a_voter": 2,
    });
    let printed: Value = super::audit::run_the_manuals_script(&shell).await;
    assert_eq!(printed, expected);
}
