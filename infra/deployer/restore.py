"""Makes tables safe that have come back from a backup, before any function uses them.

docs/internals/storage.md describes the items that are changed here.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from typing import Any

from . import Parameters, client

Item = dict[str, Any]

# The first stored format whose functions heed the mark of a restore.
FORMAT = 3
COPIES = 12
# As many as a client has connections.
AT_ONCE = 10


def key(pk: str, sk: str) -> Item:
    return {"pk": {"S": pk}, "sk": {"S": sk}}


def millis(time: datetime) -> int:
    return int(time.timestamp() * 1000)


def iso(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def get(table: str, item: Item) -> Item:
    """The table's version of `item`, which is empty if it has none."""
    wanted = {"pk": item["pk"], "sk": item["sk"]}
    found = client("dynamodb").get_item(TableName=table, Key=wanted, ConsistentRead=True)
    return dict(found.get("Item", {}))


def put(table: str, item: Item, **condition: Any) -> None:
    client("dynamodb").put_item(TableName=table, Item=item, **condition)


def read(operation: str, table: str, text: str, **request: Any) -> Iterator[Item]:
    values = {":text": {"S": text}}
    pages = client("dynamodb").get_paginator(operation)
    yield from pages.paginate(
        TableName=table, ConsistentRead=True, ExpressionAttributeValues=values, **request
    ).search("Items")


def partition(table: str, pk: str) -> Iterator[Item]:
    return read("query", table, pk, KeyConditionExpression="pk = :text")


def version(item: Item) -> int:
    return int(item["version"]["N"]) if item else -1


def mark(main: str, restored_to: datetime) -> None:
    """Has polls wait for an admin and stocks come back paused, and tells the admin log."""
    now = datetime.now(UTC)
    times = {"M": {"at": {"N": str(millis(now))}, "to": {"N": str(millis(restored_to))}}}
    listed = [*partition(main, "catalog/poll"), *partition(main, "catalog/stock")]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(partial(mark_one, main, times), listed))
    by = client("sts").get_caller_identity()["Arn"][:256]
    action = {"at": iso(now), "by": by, "action": "restore", "resource": "tables"}
    entry = json.dumps(action | {"detail": {"to": iso(restored_to)}})
    place = key("actions", f"{millis(now):015}/restore")
    put(main, place | {"format": {"N": "1"}, "action": {"S": entry}})


def mark_one(main: str, times: Item, listed: Item) -> None:
    """A backup can hold half of a transaction, and copies that differ could never be changed."""
    name = f"{listed['pk']['S'].removeprefix('catalog/')}/{listed['sk']['S']}"
    places = [key(f"{name}/copy/{number}", "state") for number in range(COPIES)]
    states = [get(main, place) for place in places]
    definition = key(f"{name}/copy/0", "definition")
    if states[0] and any(it and "dormant" in it for it in states) and get(main, definition):
        # Its other copies may be half made. They are made again when it is next used.
        dormant = {"restore": times, "dormant": {"BOOL": True}}
        put(main, max(states, key=version) | places[0] | dormant)
        for place in places[1:]:
            client("dynamodb").delete_item(TableName=main, Key=place)
        return
    if all(states):
        for place in places:
            put(main, max(states, key=version) | place | {"restore": times})
        return
    print(f"{name} was being created or deleted at that second, and is left out.")
    for place in [*places, key(listed["pk"]["S"], listed["sk"]["S"])]:
        client("dynamodb").delete_item(TableName=main, Key=place)


def repeat_erasures(old: Parameters, main: str, orders: str, agenda: str) -> None:
    """Erases whoever has been erased only in the tables that the stack's `old` outputs name."""
    old_main, old_orders = old["MainTable"], old["OrdersTable"]
    logged = partition(old_main, "actions")
    erasures = (it for it in logged if json.loads(it["action"]["S"])["action"] == "erase")
    if not (undone := [entry for entry in erasures if not get(main, entry)]):
        return
    for record in read("scan", old_orders, "erasure/", FilterExpression="begins_with(sk, :text)"):
        if version(record) > version(get(orders, record)):
            for item in partition(orders, record["pk"]["S"]):
                erase_order(orders, item)
            put(orders, record)
    for record in partition(main, "set-aside"):
        if not is_anonymous(record) and is_anonymous(emptied := get(old_main, record)):
            put(main, emptied)
    for erasure in partition(old_main, "like-erasures/kept"):
        if erased_at(erasure) > erased_at(get(main, erasure)):
            erase_likes(main, agenda, erasure)
    # Last, so that a run which is cut short is done again.
    for entry in undone:
        put(main, entry)
    print(f"Erasures that were repeated in the restored tables: {len(undone)}.")


def erased_at(item: Item) -> int:
    return int(item["at"]["N"]) if item else -1


def erase_likes(main: str, agenda: str, erasure: Item) -> None:
    """Keeps a topic from bringing the likes back, and has tick take back those that are stored."""
    stamp = {"format": erasure["format"]}
    for name in ["latest", *json.loads(erasure["digests"]["S"])[:2]]:
        place = key(f"erased-likers/{name}", name)
        if erased_at(erasure) > erased_at(get(main, place)):
            put(main, place | stamp | {"at": erasure["at"]})
    queued = {name: value for name, value in erasure.items() if name != "ttl"}
    put(main, queued | {"pk": {"S": "like-erasures"}})
    duty = {"duty": {"S": '"erase_likes"'}, "due": {"N": "0"}, "until": erasure["at"]}
    put(agenda, key("like-erasures", "notice") | stamp | duty)
    put(main, erasure)


def is_anonymous(record: Item) -> bool:
    return bool(record.get("is_anonymous", {}).get("BOOL"))


def erase_order(orders: str, item: Item) -> None:
    while "order" in item and (order := json.loads(item["order"]["S"]))["buyer"] is not None:
        now = datetime.now(UTC)
        raised = max(version(item) + 1, millis(now))
        order |= {"buyer": None, "reference": None, "updated_at": iso(now)}
        order |= {"version": raised, "erased_in": raised}
        erased = item | {"version": {"N": str(raised)}, "order": {"S": json.dumps(order)}}
        # With that mark the change would be no event.
        erased.pop("resyncs", None)
        try:
            return put(
                orders,
                erased,
                ConditionExpression="version = :version",
                ExpressionAttributeValues={":version": item["version"]},
            )
        except client("dynamodb").exceptions.ConditionalCheckFailedException:
            item = get(orders, item)
