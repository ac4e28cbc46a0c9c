//! Ballots as forms and surveys export them.

use super::Shell;
use crate::harness::json;

async fn lunch() -> Shell {
    let shell = Shell::open().await;
    shell.write("dishes.csv", "id,label\nstew,Stew\nfish,\"Fish, chips\"\ntart\u{200b},Tart\n");
    shell.run("poll create lunch --options-file dishes.csv --max-choices 3").await;
    shell
}

async fn assert_result(shell: &Shell, ballots: u64, [stew, fish, tart]: [u64; 3]) {
    let result = json!({"ballots": ballots, "counts": {"stew": stew, "fish": fish, "tart": tart}});
    shell.run("poll close lunch --wait --json").await.has(result);
}

#[tokio::test]
async fn a_question_that_spans_columns_is_counted_whole_and_shown_as_a_part_of_ballots() {
    let shell = lunch().await;
    let rows = "ana,stew,,tart,ok\nbo,stew,fish,,ok\ncy,stew,fish,tart,\ndi,stew,,,\n";
    shell.write("survey.csv", format!("voter,choices,,,remark\n{rows}"));
    shell.run("poll import lunch survey.csv").await.says("Columns not read: remark");

    assert_result(&shell, 4, [4, 2, 2]).await;
    shell.run("poll show lunch").await.says("of ballots").says("100.0%").says(" 50.0%");
}

#[tokio::test]
async fn where_choices_repeat_a_share_is_a_part_of_votes() {
    let shell = Shell::open().await;
    shell.run("poll create dots a b --max-choices 4 --repeats").await;
    shell.app.vote("dots", "ana", &["a", "a", "a", "b"]).await.created();
    shell.run("poll close dots --wait").await.says("of votes").says("75.0%");
}

#[tokio::test]
async fn labels_are_read_from_the_columns_that_are_named() {
    let shell = lunch().await;
    let rows = "1,ana,\"Stew, Fish, chips\"\n2,bo,TART\n3,cy,stew;tart;\n4,di,Soup\n";
    shell.write("form.csv", format!("Timestamp,Email Address,Dishes?\n{rows}"));

    shell.exits(1, "poll import lunch form.csv").await.says("--voter-column");
    let import = "poll import lunch form.csv --voter-column email-address --choices-column dishes?";
    shell.exits(3, import).await.says("line 5: `Soup` is not an option");
    assert_result(&shell, 3, [2, 1, 2]).await;
}

#[tokio::test]
async fn a_surveys_further_headings_are_no_ballots() {
    let shell = lunch().await;
    let ids = r#""{""ImportId"":""QID1""}""#;
    for file in [
        "Who,Q1,,,Q2,\n,Stew,\"Fish, chips\",Tart,Tea,Coffee\nana,Stew,,Tart,,Coffee\n".to_owned(),
        "Who,Q1,,\nRespondent ID,Stew,\"Fish, chips\",Tart\nana,Stew,,Tart\n".to_owned(),
        "Who,Q1,,\nVoter no.,Stew,\"Fish, chips\",Tart\nana,Stew,,Tart\n".to_owned(),
        "Who,Q1\n,Response\nana,Stew;Tart\n".to_owned(),
        format!("Who,Q1\nStaff code,Pick some\n{ids},{ids}\nana,\"Stew,Tart\"\n"),
    ] {
        shell.write("survey.csv", file);
        let import = "poll import lunch survey.csv --voter-column who --choices-column q1 --json";
        shell.run(import).await.has(json!({"rows": 1})).says("line 2, a row of headings");
    }
    assert_result(&shell, 1, [1, 0, 1]).await;
}

#[tokio::test]
async fn no_ballot_is_lost_in_silence_between_quotes_or_above_the_header() {
    let shell = lunch().await;
    let quoted =
        "bo,stew,\"fine\ncy,fish,\ndi,fish,a 9\"\ned,tart,\"Thanks,\nand, again, thanks\"\n";
    shell.write("sorted.csv", format!("ana,stew,\nvoter,choices,remark\n{quoted}"));
    (shell.exits(3, "poll import lunch sorted.csv").await)
        .says("line 1: this row stands above the header")
        .says("lines 3 to 5 look like rows");
    assert_result(&shell, 1, [0, 0, 1]).await;
}

#[tokio::test]
async fn pasted_invisible_characters_make_no_second_voter() {
    let shell = lunch().await;
    let rows = "+4860,stew\n\u{202a}+4860\u{202c},fish\nana\u{200b},stew\nana,fish\n";
    shell.write("pasted.csv", format!("voter,choices\n{rows}"));
    (shell.exits(3, "poll import lunch pasted.csv").await)
        .says("line 3: voter `+4860` has already voted")
        .says("line 5: voter `ana` has already voted");
    assert_result(&shell, 2, [2, 0, 0]).await;
}
