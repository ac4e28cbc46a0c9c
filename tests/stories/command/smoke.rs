use axum::Json;

use super::Shell;
use crate::harness::json;

#[tokio::test]
async fn a_sound_stack_passes_and_is_left_clean() {
    let shell = Shell::open().await;
    shell.app.admin().put("/v1/counter-groups/_", json!({"readers": "services"})).await.is(200);
    let report = shell.run("smoke --buffered --orders --json").await.has(json!({"passed": true}));
    assert_eq!(report.json()["checks"].as_array().unwrap().len(), 8);
    shell.run("poll list --json").await.has(json!({"items": []}));
    shell.run("stock list --json").await.has(json!({"items": []}));
}

#[tokio::test]
async fn a_server_that_says_yes_to_everything_fails() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/stage", listener.local_addr().unwrap());
    let yes = axum::Router::new().route("/stage/v1/{*path}", axum::routing::any(Json(json!({}))));
    tokio::spawn(axum::serve(listener, yes).into_future());

    let report = Shell::open()
        .await
        .exits(4, &format!("smoke --url {url} --timeout 0s --json"))
        .await
        .json();

    let checks = report["checks"].as_array().unwrap();
    assert_eq!(checks.iter().filter(|check| check["failure"].is_string()).count(), 4, "{report}");
}
