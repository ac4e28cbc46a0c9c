"""The built functions, deployed into ministack with IAM on, and called through its CloudFront.

The tests share one stack and run in this order. The last ones look at what the others left.
"""

import base64
import json
import os
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from dist import CONSOLE
from emulator import eventually
from expand import ROOT
from neighbours import BOT_CHECK_SECRET
from stack import deploy, deployed, routes

MEGABYTE = 1_000_000
REQUEST_FUNCTIONS = ["vote", "decrement", "count", "read", "admin"]

# The least role that may call a route, where its function does not say.
FOR_SERVICES = {
    "batch",
    "take",
    "restock",
    "withdraw",
    "transfer",
    "confirm",
    "extend",
    "add",
    "likes",
}
BODIES = {
    "PUT /v1/polls/{id}": {"options": ["a", "b"]},
    "PUT /v1/stocks/{id}": {"quantity": 1},
    "POST /v1/polls/{id}/votes": {"choices": ["a"]},
    "POST /v1/polls/{id}/votes/batch": {"ballots": [{"voter": "eve", "choices": ["a"]}]},
    "POST /v1/polls/{id}/exclusions": {"voters": ["eve"], "reason": "robot"},
    "POST /v1/counters/add": {"adds": {"guarded": 1}},
    "POST /v1/stocks/{id}/restock": {"quantity": 1},
    "POST /v1/stocks/{id}/withdraw": {"quantity": 1},
    "POST /v1/stocks/{id}/transfer": {"to": "guarded", "quantity": 1},
    "POST /v1/orders": {"items": [{"stock": "guarded", "quantity": 1}]},
    "POST /v1/orders/{id}/amend": {"remove": [{"stock": "guarded", "quantity": 1}]},
    "POST /v1/orders/{id}/extend": {"expires_at": "2100-01-01T00:00:00Z"},
}


def taking_tokens():
    return [route for route in routes() if route["path"] != "/v1/guests"]


def key(route):
    return f"{route['method']} {route['path']}"


def status(stack, token, route, base=""):
    order = "0" * 32
    name = order if "/orders" in route["path"] else "guarded"
    path = route["path"].format(id=name, name=name, kind="polls", exclusion=order)
    body = BODIES.get(key(route), None if route["method"] in {"GET", "DELETE"} else {})
    return stack.send(token, route["method"], base + path, body).status_code


def forgeries(stack):
    header, claims, signature = stack.tokens["user"].split(".")

    def encoded(value):
        return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")

    promoted = json.loads(base64.urlsafe_b64decode(claims + "==")) | {"scope": "throng/admin"}
    other_client = stack.aws("cognito-idp").create_user_pool_client(
        UserPoolId=stack.ids["UserPool"],
        ClientName="another application",
        ExplicitAuthFlows=["ALLOW_ADMIN_USER_PASSWORD_AUTH"],
    )["UserPoolClient"]["ClientId"]
    return {
        "edited claims": f"{header}.{encoded(promoted)}.{signature}",
        "no signature": f"{encoded({'alg': 'none'})}.{encoded(promoted)}.",
        "another audience": stack.user_token("mallory", other_client),
        "edited guest": stack.tokens["guest"].replace("guest.", "guest.0"),
        "dev user": "dev:ada",
        "dev admin": "dev-admin:root",
    }


def test_a_missing_forged_or_dev_token_is_refused_on_every_route(stack):
    # Public, so that a refusal on their public routes can only be for the token.
    assert stack.send("admin", "PUT", "/v1/polls/guarded", {"options": ["a", "b"]}).ok
    fair = {"timeout_seconds": 60, "entries_from": "2099-01-01T00:00:00Z"}
    hall = {"rows": [{"id": "A", "count": 5}], "fair": fair, "opens_at": "2100-01-01T00:00:00Z"}
    assert stack.send("admin", "PUT", "/v1/stocks/guarded", hall).ok
    ranked = {"history": True, "top": True}
    assert stack.send("admin", "PUT", "/v1/counter-groups/guarded", ranked).ok
    forged = forgeries(stack)
    for route in taking_tokens():
        if not route["public"]:
            assert status(stack, None, route) == 401, key(route)
        for kind, token in forged.items():
            assert status(stack, token, route) == 401, f"{key(route)} with {kind}"


def test_an_under_scoped_token_is_refused_on_every_route_that_needs_a_scope(stack):
    for route in taking_tokens():
        writes = route["method"] != "GET"
        too_low = ["audit"] if writes else []
        if route["function"] == "Admin" and route["path"] != "/v1/me":
            too_low += ["user", "service"]
        elif route["path"].rsplit("/", 1)[1] in FOR_SERVICES or key(route) == "POST /v1/orders":
            too_low += ["user"]
        if not route["public"] and (writes or not route["guests"]):
            too_low += ["guest"]
        for role in too_low:
            assert status(stack, role, route) == 403, f"{key(route)} as {role}"


def test_the_gateway_refuses_what_did_not_come_through_cloudfront(stack):
    admin = {"authorization": f"Bearer {stack.tokens['admin']}", "throng-origin-secret": "guess"}
    for route in routes():
        path = route["path"].format(id="guarded", name="guarded", kind="polls", exclusion="0")
        reply = stack.http.request(route["method"], stack.gateway_url + path, headers=admin)
        assert (reply.status_code, "CloudFront" in reply.text) == (403, True), key(route)


def test_a_public_read_is_cacheable_and_one_with_a_token_is_not(stack):
    for route in filter(lambda route: route["public"], taking_tokens()):
        path = route["path"].format(id="guarded", name="guarded", kind="polls", exclusion="0")
        path += "?ids=a" if path == "/v1/counters" else ""
        public, private = stack.send(None, "GET", path), stack.send("service", "GET", path)
        assert (public.status_code, private.status_code) == (200, 200), path
        assert public.headers["cache-control"].startswith("public"), path
        assert private.headers["cache-control"] == "no-store", path


def test_a_person_has_the_role_of_their_group(stack):
    producer = stack.user_token("producer", group="throng/operate")
    assert stack.send(producer, "PATCH", "/v1/polls/guarded", {"paused": False}).status_code == 200
    assert stack.send(producer, "DELETE", "/v1/polls/guarded").status_code == 403


def test_a_preflight_is_answered_at_the_edge(stack):
    # The gateway has no such route, and would not send this header.
    reply = stack.http.options(f"{stack.url}/nowhere", headers={"origin": "https://tv.example"})
    assert reply.status_code == 204
    assert reply.headers["access-control-allow-origin"] == "https://tv.example"


def test_nothing_in_front_of_a_function_refuses_the_largest_body(stack):
    # Just under 4 MiB, and more on its way to the function, where its quotes are escaped.
    reply = stack.send("admin", "PUT", "/v1/stocks/large", {"unknown": ["A100000"] * 380_000})
    assert reply.status_code == 400
    assert reply.headers["content-type"] == "application/problem+json"


def test_the_console_is_served_with_its_sign_in_and_its_policy(stack):
    config = stack.send(None, "GET", "/console/config.json")
    assert config.json()["oidc"]["client_id"] == stack.ids["ConsoleClient"]
    assert config.json()["oidc"]["issuer"].endswith(stack.ids["UserPool"])
    assert config.headers["content-security-policy"].startswith("default-src 'none';")
    for file in CONSOLE.glob("*"):
        path = f"/console/{file.name}".removesuffix("/index.html")
        assert stack.send(None, "GET", path).content == file.read_bytes(), path


class Tour:
    """Calls routes, expects success, and remembers which it has called."""

    def __init__(self, stack):
        self.stack, self.visited = stack, set()

    def __call__(self, role, route, name="", body=None, query="", **ids):
        method, path = route.split()
        path = f"/v1{path}"
        self.visited.add(f"{method} {path}")
        path = path.format(id=name, name=name, kind="counters", **ids)
        reply = self.stack.send(role, method, path + query, body)
        assert reply.ok, f"{route}: {reply.status_code} {reply.text}"
        return reply.json() if reply.content else None

    def until(self, route, name, field, value):
        def is_reached():
            return self("admin", route, name).get(field) == value

        eventually(f"{field} of {name} is {value}", is_reached, seconds=150)


def tour_stocks(call):
    limits = {"rate_limit": {"per_ip_per_minute": 100}, "limit_per_buyer": 9, "writers": "users"}
    call("admin", "PUT /stocks/{id}", "hats", {"quantity": 10, "hold_seconds": 600, **limits})
    call("admin", "PUT /stocks/{id}", "row", {"seats": ["A1", "A2"], "writers": "users"})
    call("admin", "PATCH /stocks/{id}", "hats", {"paused": False})
    call("service", "POST /stocks/{id}/take", "hats", {"quantity": 2})
    call("service", "POST /stocks/{id}/restock", "hats", {"quantity": 5})
    call("service", "POST /stocks/{id}/withdraw", "hats", {"quantity": 1})
    call("service", "POST /stocks/{id}/restock", "row", {"seats": ["A3"]})
    call("service", "POST /stocks/{id}/withdraw", "row", {"seats": ["A2"]})
    items = [{"stock": "hats", "quantity": 1}, {"stock": "row", "seats": ["A1"]}]
    order = call("user", "POST /orders", body={"items": items})["id"]
    later = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    call("service", "POST /orders/{id}/extend", order, {"expires_at": later})
    call("service", "POST /orders/{id}/amend", order, {"add": items[:1]})
    call("service", "POST /orders/{id}/confirm", order, {})
    call("service", "POST /orders/{id}/cancel", order)
    assert call("user", "GET /orders/{id}", order)["state"] == "cancelled"
    assert len(call("user", "GET /orders")["items"]) == 1
    assert len(call("service", "GET /orders", query="?stock=hats")["items"]) == 1
    assert call("audit", "GET /stocks/{id}/books", "hats")["available"] == 12
    call("audit", "GET /stocks/{id}/timeline", "hats")
    call(None, "GET /stocks/{id}", "row")
    fair = {"timeout_seconds": 60, "entries_from": datetime.now(UTC).isoformat()}
    hall = {"rows": [{"id": "A", "count": 2}], "fair": fair, "opens_at": later}
    call("admin", "PUT /stocks/{id}", "hall", hall | {"limit_group": {"id": "g", "per_buyer": 2}})
    assert call(None, "GET /stocks/{id}/seats", "hall")["rows"] == [{"id": "A", "free": "11"}]
    assert "seed" not in call(None, "GET /stocks/{id}/draw", "hall")
    call("admin", "PUT /stocks/{id}", "house", {"plan_from": "hall"})
    call("service", "POST /stocks/{id}/transfer", "hall", {"to": "house", "seats": ["A-1"]})
    assert call("audit", "GET /stocks/{id}/settings", "house")["plan_from"] == "hall"
    call("audit", "GET /stocks")


def tour_counters(call):
    for counter, ingest in [("views", "direct"), ("logged", "buffered")]:
        call("admin", "PUT /counters/{id}", counter, {"ingest": ingest, "likes": True})
        call("service", "POST /counters/{id}/add", counter, {"by": 2})
        call("service", "POST /counters/add", body={"adds": {counter: 3}})
        call("user", "PUT /counters/{id}/likes/me", counter)
        call.until("GET /counters/{id}", counter, "value", 6)
        call(None, "GET /live/{kind}/{id}", counter)
        assert call("user", "GET /counters/{id}/likes/me", counter)["liked"]
        call("user", "DELETE /counters/{id}/likes/me", counter)
    call("user", "GET /likes/me", query="?ids=views")
    call(None, "GET /counters", query="?ids=views,logged")
    group = {"likes": True, "rate_limit": {"per_user_per_minute": 9}}
    group |= {"history": True, "top": True, "keep_likers": True}
    call("admin", "PUT /counter-groups/{name}", "post", group)
    call("audit", "GET /counter-groups/{name}", "post")
    call("audit", "GET /counter-groups")
    call("user", "PUT /counters/{id}/likes/me", "post:1")
    imports = {"counters": [{"id": "post:1", "value": 5, "users": ["ben"]}]}
    assert call("admin", "POST /counter-imports", body=imports)["results"][0]["status"] == 200
    exported = call("operate", "GET /counter-values", query="?group=post")["items"]
    assert exported == [{"id": "post:1", "value": 6}]
    call.until("GET /counter-groups/{name}/top", "post", "items", [{"id": "post:1", "value": 1}])
    call(None, "GET /live/counter-groups/{name}", "post")
    assert len(call("service", "GET /counters/{id}/likes", "post:1")["items"]) == 2
    assert len(call("admin", "GET /counter-likes", query="?group=post")["items"]) == 2
    call("admin", "POST /erasures", body={"person": "ben"})
    call.until("GET /counters/{id}", "post:1", "value", 5)
    call("admin", "DELETE /counter-groups/{name}", "post")


def tour_polls(call):
    settings = {"options": ["a", "b"], "results": "hidden", "certify": "manual"}
    limited = {"rate_limit": {"per_ip_per_minute": 100}}
    ballots = [{"voter": voter, "choices": ["b"]} for voter in ("secret-voter", "robot")]
    for poll in ("direct", "buffered"):
        call("admin", "PUT /polls/{id}", poll, settings | {"ingest": poll})
        call("admin", "PATCH /polls/{id}", poll, limited)
        call("user", "POST /polls/{id}/votes", poll, {"choices": ["a"]})
        call("service", "POST /polls/{id}/votes/batch", poll, {"ballots": ballots})
        call.until("GET /polls/{id}", poll, "ballots", 3)
        assert call("user", "GET /polls/{id}/votes/me", poll)["choices"] == ["a"]
        call("admin", "POST /polls/{id}/close", poll)
        call("admin", "POST /polls/{id}/exclusions", poll, {"voters": ["robot"], "reason": "bot"})
        slip = {"voters": ["secret-voter"], "reason": "slip"}
        slip = call("admin", "POST /polls/{id}/exclusions", poll, slip)["id"]
        call("admin", "DELETE /polls/{id}/exclusions/{exclusion}", poll, exclusion=slip)
        call("admin", "POST /polls/{id}/preview", poll)
        path = f"/v1/polls/{poll}/preview"
        eventually("a preview", lambda it=path: call.stack.send("audit", "GET", it).ok, seconds=150)
        assert call("audit", "GET /polls/{id}/preview", poll)["counts"] == {"a": 1, "b": 1}
        call("admin", "POST /polls/{id}/certify", poll)
    for poll in ("direct", "buffered"):
        call.until("GET /polls/{id}", poll, "state", "certified")
        call("admin", "POST /polls/{id}/publish", poll)
        assert call("admin", "GET /polls/{id}", poll)["counts"] == {"a": 1, "b": 1}
        assert len(call("audit", "GET /polls/{id}/ballots", poll)["items"]) == 3
        call("audit", "GET /polls/{id}/unmatched", poll)
        assert len(call("audit", "GET /polls/{id}/exclusions", poll)["items"]) == 2
        call("audit", "GET /polls/{id}/timeline", poll)
        call("audit", "GET /polls/{id}/settings", poll)
    call("audit", "GET /polls")


def tour_guests(call):
    call(
        "admin",
        "PUT /polls/{id}",
        "open",
        {"options": ["a"], "writers": "guests", "results": "hidden"},
    )
    call("admin", "PUT /counters/{id}", "claps", {"writers": "guests"})
    again = call(None, "POST /guests", body={"proof": "human"})["token"]
    receipt = call("guest", "POST /polls/{id}/votes", "open", {"choices": ["a"]})["receipt"]
    assert call(again, "GET /polls/{id}/votes/me", "open")["receipt"] == receipt
    call("guest", "POST /counters/{id}/add", "claps", {"by": 1})
    call("guest", "PUT /counters/{id}/likes/me", "claps")
    assert "counts" not in call("guest", "GET /polls/{id}", "open")
    assert "counts" in call("results", "GET /polls/{id}", "open")
    assert call.stack.send(None, "POST", "/v1/guests", {"proof": "robot"}).status_code == 403

    page = call.stack.send(None, "GET", "/vote/open?lang=de")
    assert (page.status_code, '"site_key":"site-key"' in page.text) == (200, True)
    assert "createGuest" in call.stack.send(None, "GET", "/throng.js").text


def test_every_route_works_under_its_role(stack):
    call = Tour(stack)
    tour_stocks(call)
    tour_counters(call)
    tour_polls(call)
    tour_guests(call)
    call("operate", "GET /status")
    assert call("operate", "GET /me")["roles"] == ["operator"]
    call("audit", "GET /actions")
    call("audit", "GET /set-aside")
    call("admin", "POST /erasures", body={"person": "nobody"})
    call("audit", "GET /events/kept")
    call("admin", "POST /events/resend")
    call("admin", "POST /deliveries/resync", body={})
    call("admin", "DELETE /polls/{id}", "direct")
    call("admin", "DELETE /stocks/{id}", "hats")
    call("admin", "DELETE /counters/{id}", "views")
    assert call.visited == set(map(key, routes()))


def test_tick_serves_a_line_and_expires_a_hold_and_sql_hears_of_it(stack):
    call = Tour(stack)
    fair = {"quantity": 1, "hold_seconds": 1, "fair": {"timeout_seconds": 300}}
    call("admin", "PUT /stocks/{id}", "line", fair)
    body = {"items": [{"stock": "line", "quantity": 1}], "buyer": "secret-buyer"}
    order = call("service", "POST /orders", body=body)["id"]
    query = f"SELECT buyer, state FROM throng_orders WHERE id = '{order}'"
    eventually("SQL shows the order expired", lambda: stack.sql(query) == "secret-buyer|expired")
    assert call("admin", "POST /erasures", body={"person": "secret-buyer"})["orders"] >= 1
    eventually("SQL shows the order erased", lambda: stack.sql(query) == "|expired")


def test_the_webhook_and_the_bus_hear_of_the_same_changes(stack):
    of_orders = {f"order.{it}" for it in ("queued", "held", "amended", "erased", "expired")}
    expected = of_orders | {"stock.transferred", "poll.closed", "poll.certified", "poll.published"}
    posted = stack.receiver.events
    eventually("each type is posted", lambda: expected <= {e["type"] for e in [*posted.values()]})
    posted = dict(posted)
    eventually("the bus has the same", lambda: posted.keys() <= stack.on_the_bus().keys())
    for name, event in posted.items():
        assert stack.heard[name]["detail-type"] == event["type"]
        if event["type"].startswith("order."):
            assert stack.heard[name]["detail"] == event | {"id": name}


def test_a_refused_event_is_kept_and_sent_again(stack):
    call, receiver = Tour(stack), stack.receiver
    call("admin", "PUT /stocks/{id}", "mugs", {"quantity": 1})
    body = {"items": [{"stock": "mugs", "quantity": 1}], "buyer": receiver.refused_buyer}
    call("service", "POST /orders", body=body)
    [kept] = eventually("it is kept", lambda: call("audit", "GET /events/kept")["items"])
    assert (kept["destination"], kept["id"] in stack.on_the_bus()) == ("webhook", True)

    def after_a_sweep():
        stack.aws("lambda").invoke(FunctionName=stack.ids["NotifyFunction"], Payload="{}")
        return call("operate", "GET /status")["kept_events"]

    assert after_a_sweep() == 1
    assert any('"KeptEvents":1' in line for line in stack.logs("notify"))
    receiver.refused_buyer = "nobody"
    call("admin", "POST /events/resend")
    assert after_a_sweep() == 0
    assert receiver.events[kept["id"]]["data"]["buyer"] == "secret-refused"


def test_tick_signs_and_publishes_the_public_reply(stack):
    assert stack.send("user", "POST", "/v1/polls/guarded/votes", {"choices": ["b"]}).ok

    def carries_the_vote(message):
        is_the_poll = message["channel"] == "/throng/polls/guarded"
        return is_the_poll and json.loads(message["events"][0])["counts"] == {"a": 0, "b": 1}

    pushed = eventually("the vote is pushed", lambda: [*filter(carries_the_vote, stack.published)])
    assert "/eu-west-1/appsync/aws4_request" in pushed[0]["signed"]


def test_throng_smoke_passes(stack):
    command = [ROOT / "target/debug/throng", "smoke", "--buffered", "--orders", "--url", stack.url]
    environment = {"THRONG_TOKEN": stack.tokens["admin"]}
    smoke = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert smoke.returncode == 0, smoke.stdout + smoke.stderr


def test_the_schedule_wakes_tick(stack):
    def has_fired():
        return any('"woken_by":"schedule"' in line for line in stack.logs("tick"))

    eventually("a scheduled run has ended", has_fired, seconds=150)


def test_no_log_has_an_error_a_refusal_a_token_or_a_name(stack):
    def runs():
        return sum(line.startswith("END") for line in stack.logs("tick"))

    before = runs()
    eventually("tick has purged what was deleted", lambda: runs() >= before + 2)
    unwanted = [*stack.tokens.values(), "secret-voter", "secret-buyer", "AccessDenied", '"ERROR"']
    unwanted += [BOT_CHECK_SECRET, "secret-refused", stack.receiver.secret.removeprefix("whsec_")]
    for group in [*REQUEST_FUNCTIONS, "tick", "ingest", "deliver", "notify"]:
        lines = [line for line in stack.logs(group) if line.startswith("{")]
        assert any("request_id" in json.loads(line) for line in lines), group
        assert not [line for line in lines if any(text in line for text in unwanted)]


def test_the_bus_takes_events_only_by_the_roles_grant(stack):
    role = {"RoleName": stack.ids["NotifyRole"], "PolicyName": "notify"}
    policy = json.dumps(stack.aws("iam").get_role_policy(**role)["PolicyDocument"])
    stack.aws("iam").put_role_policy(
        **role, PolicyDocument=policy.replace("PutEvents", "ListRules")
    )
    call = Tour(stack)
    call("admin", "POST /polls/{id}/close", "guarded")
    kept = eventually("it is kept", lambda: call("audit", "GET /events/kept")["items"])[0]
    assert (kept["destination"], "AccessDenied" in kept["cause"]) == ("eventbridge", True)
    assert kept["id"] in stack.receiver.events


def test_iam_was_enforced_all_along(stack):
    stack.aws("iam").delete_role_policy(RoleName=stack.ids["AdminRole"], PolicyName="admin")
    assert stack.send("admin", "GET", "/v1/polls").status_code == 500
    eventually("the log says why", lambda: "AccessDenied" in "".join(stack.logs("admin")))


@pytest.mark.skipif(os.environ.get("FUNCTIONS") == "debug", reason="debug builds are large")
@pytest.mark.parametrize("function", REQUEST_FUNCTIONS)
def test_a_request_function_needs_little_memory(stack, function):
    zipped = (ROOT / f"dist/{function}.zip").stat().st_size
    resident = max(peak_resident_bytes(stack, f"{function.title()}Function"))
    print(f"{function}: {zipped / MEGABYTE:.1f} MB zipped, {resident / MEGABYTE:.1f} MB resident")
    assert resident < 32 * MEGABYTE


def peak_resident_bytes(stack, function):
    name = f"AWS_LAMBDA_FUNCTION_NAME={stack.ids[function]}".encode()
    children = ["pgrep", "--parent", str(stack.emulator.pid)]
    for pid in subprocess.check_output(children, text=True).split():
        process = Path("/proc", pid)
        if name in (process / "environ").read_bytes().split(b"\0"):
            yield 1024 * int((process / "status").read_text().split("VmHWM:")[1].split()[0])


def test_a_mistyped_parameter_stops_the_deployment(stack):
    refused = deploy(stack.emulator, "LogShard=2")
    assert refused.returncode == 2
    assert "no parameter is named LogShard" in refused.stderr


def test_the_log_is_not_deleted_by_accident(stack):
    refused = deploy(stack.emulator, "LogShards=0")
    assert refused.returncode == 1
    assert "--remove-log" in refused.stderr


def test_a_guests_token_outlasts_a_rotation_until_the_old_key_is_dropped(stack):
    # Last, and with no new guest, since an update points vote at the real provider again.
    def status_at_the_gateway():
        vote = stack.aws("lambda").get_function_configuration(
            FunctionName=stack.ids["VoteFunction"]
        )
        secret = vote["Environment"]["Variables"]["THRONG_ORIGIN_SECRET"]
        headers = {
            "authorization": f"Bearer {stack.tokens['guest']}",
            "throng-origin-secret": secret,
        }
        return stack.http.get(f"{stack.gateway_url}/guest/v1/me", headers=headers).status_code

    deployed(stack.emulator, "--rotate-guest-key")
    assert status_at_the_gateway() == 200
    deployed(stack.emulator, "--parameters-only", "OtherGuestKeyVersion=")
    assert status_at_the_gateway() == 401
