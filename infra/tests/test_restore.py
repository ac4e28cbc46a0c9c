"""A restore, rehearsed in the emulator. The tests share one stack, and run in this order."""

import subprocess
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

import emulator
from deployer.restore import iso, key
from emulator import eventually
from expand import ROOT
from stack import NAME, Stack, deployed

TABLES = ["MainTable", "OrdersTable", "AgendaTable"]


def order(send, buyer):
    cart = {"buyer": buyer, "reference": "invoice", "items": [{"stock": "mug", "quantity": 1}]}
    return send("service", "POST", "/v1/orders", cart)


def vote(send, voter):
    return send("service", "POST", "/v1/polls/final/votes", {"voter": voter, "choices": ["a"]})


def read(send, path):
    return send("admin", "GET", f"/v1/{path}?consistent=true").json()


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    with emulator.running(tmp_path_factory.mktemp("restore")) as running:
        deployed(running, "LivePush=false")
        stack = Stack(running)
        dynamodb, damaged = stack.aws("dynamodb"), stack.ids["MainTable"]
        with stack.calling() as send:
            assert send("admin", "PUT", "/v1/stocks/mug", {"quantity": 5}).ok
            for stock in ("dormant", "waking"):
                assert send("admin", "PUT", f"/v1/stocks/{stock}?dormant=true", {"quantity": 5}).ok
            assert send("admin", "PATCH", "/v1/stocks/waking", {"limit_per_buyer": 2}).ok
            orders = {name: order(send, name).json()["id"] for name in ("Zed@Example.org", "ada")}
            for name in orders:
                assert send("service", "PUT", f"/v1/counters/post/likes/me?user={name}").ok
            for poll in ("final", "torn", "unborn"):
                assert send("admin", "PUT", f"/v1/polls/{poll}", {"options": ["a", "b"]}).ok
            assert vote(send, "ada").status_code == 201
            closes_at = iso(datetime.now(UTC) + timedelta(seconds=20))
            assert send("admin", "PATCH", "/v1/polls/final", {"closes_at": closes_at}).ok
            old = dynamodb.get_item(TableName=damaged, Key=key("poll/torn/copy/3", "state"))["Item"]
            assert send("admin", "PATCH", "/v1/polls/torn", {"paused": True}).ok

            # The emulator can only restore the present, so this is done for the script.
            to = datetime.now(UTC).replace(microsecond=0)
            names = [f"{NAME}-{it}-{to:%Y%m%dT%H%M%S}" for it in ("main", "orders", "agenda")]
            for table, name in zip(TABLES, names, strict=True):
                dynamodb.restore_table_to_point_in_time(
                    SourceTableName=stack.ids[table], TargetTableName=name, RestoreDateTime=to
                )
            # The backup holds half of three transactions.
            dynamodb.put_item(TableName=names[0], Item=old)
            dynamodb.delete_item(TableName=names[0], Key=key("poll/unborn/copy/7", "state"))
            dynamodb.delete_item(TableName=names[0], Key=key("stock/waking/copy/7", "state"))

            assert vote(send, "bo").status_code == 201
            assert send("admin", "POST", "/v1/erasures", {"person": "Zed@Example.org"}).ok
            assert send("admin", "DELETE", "/v1/polls/final").ok

        deployed(running, "--parameters-only", "--restore", iso(to))
        with stack.calling() as send:
            yield SimpleNamespace(
                stack=stack, send=send, orders=orders, names=names, damaged=damaged, to=to
            )


def test_a_poll_whose_time_has_passed_waits_for_an_admin_and_its_result_says_so(restored):
    send = restored.send
    with restored.stack.ticking():
        # The tick certifies this one, and so has had its chance at the other.
        assert send("admin", "PUT", "/v1/polls/new", {"options": ["a", "b"]}).ok
        eventually("it closes", lambda: read(send, "polls/final")["state"] != "open")
        time.sleep(5)
        assert send("admin", "POST", "/v1/polls/new/close").ok
        eventually("a new poll is certified", lambda: "digest" in read(send, "polls/new"))
        assert read(send, "polls/final")["state"] == "closed"

        assert send("operate", "POST", "/v1/polls/final/certify").status_code == 403
        assert send("admin", "POST", "/v1/polls/final/certify").ok
        eventually("it is certified", lambda: "digest" in read(send, "polls/final"))
    result = read(send, "polls/final")
    assert (result["ballots"], result["restored_at"] > iso(restored.to)) == (1, True)
    assert "restored_at" not in read(send, "polls/new")
    for command in ("show", "verify"):
        place = ["--url", restored.stack.url, "--token", restored.stack.tokens["audit"]]
        said = subprocess.check_output(
            [ROOT / "target/debug/throng", "poll", command, "final", *place]
        )
        assert b"votes may be missing" in said


def test_a_sale_comes_back_paused(restored):
    assert order(restored.send, "bo").json()["code"] == "paused"
    assert restored.send("admin", "PATCH", "/v1/stocks/mug", {"paused": False}).ok
    eventually("it sells", lambda: order(restored.send, "bo").ok)


def test_a_later_erasure_is_not_undone(restored):
    orders = [
        restored.send("service", "GET", f"/v1/orders/{it}").json()
        for it in restored.orders.values()
    ]
    assert [(it["buyer"], it["reference"]) for it in orders] == [(None, None), ("ada", "invoice")]
    stored = restored.stack.aws("dynamodb").scan(TableName=restored.names[1])
    assert "zed@" not in str(stored).lower()
    logged = {
        it["action"]: it for it in restored.send("admin", "GET", "/v1/actions").json()["items"]
    }
    assert "erase" in logged
    assert logged["restore"]["detail"] == {"to": iso(restored.to)}


def test_erased_likes_are_taken_back_again(restored):
    with restored.stack.ticking():
        eventually("one like is left", lambda: read(restored.send, "counters/post")["value"] == 1)


def test_half_a_change_is_completed_and_half_a_creation_is_undone(restored):
    send = restored.send
    assert read(send, "polls/torn")["paused"]
    assert send("admin", "PATCH", "/v1/polls/torn", {"paused": False}).ok
    assert send("admin", "GET", "/v1/polls/unborn").status_code == 404
    assert send("admin", "PUT", "/v1/polls/unborn", {"options": ["c", "d"]}).status_code == 201


@pytest.mark.parametrize("stock", ["dormant", "waking"])
def test_a_stock_with_fewer_copies_comes_back_paused(restored, stock):
    assert read(restored.send, f"stocks/{stock}")["paused"]
    resumed = restored.send("admin", "PATCH", f"/v1/stocks/{stock}", {"paused": False}).json()
    assert (resumed["paused"], resumed["available"]) == (False, 5)


def test_the_tables_get_what_a_backup_leaves_out_and_the_damaged_ones_stay(restored):
    aws, (main, _, agenda) = restored.stack.aws, restored.names
    assert (
        aws("dynamodb").describe_table(TableName=restored.damaged)["Table"]["TableStatus"]
        == "ACTIVE"
    )
    expiry = aws("dynamodb").describe_time_to_live(TableName=main)
    assert expiry["TimeToLiveDescription"]["AttributeName"] == "ttl"
    mapping = aws("lambda").get_event_source_mapping(UUID=restored.stack.ids["TickOnAgenda"])
    assert f"table/{agenda}/stream/" in mapping["EventSourceArn"]


def test_adopting_the_same_tables_again_pauses_nothing(restored):
    deployed(restored.stack.emulator, "--parameters-only", "--adopt", *restored.names)
    with restored.stack.calling() as send:
        assert order(send, "cy").ok


def test_the_script_makes_the_tables_itself_and_a_second_restore_pauses_again(restored):
    deployed(restored.stack.emulator, "--parameters-only", "--restore", iso(datetime.now(UTC)))
    with restored.stack.calling() as send:
        assert (read(send, "stocks/mug")["sold"], order(send, "di").json()["code"]) == (4, "paused")
