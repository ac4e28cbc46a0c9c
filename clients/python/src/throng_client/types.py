"""The API's bodies, as the dictionaries that they are. The OpenAPI document explains each field."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NotRequired, Required, TypedDict

Time = datetime | str
Writers = Literal["users", "services"]
Readers = Literal["public", "services"]
Ingest = Literal["direct", "buffered"]
OrderState = Literal["queued", "held", "confirmed", "cancelled", "expired", "refused"]


class RateLimit(TypedDict, total=False):
    per_ip_per_minute: int | None
    per_device_per_minute: int | None


class Gate(TypedDict):
    paused: bool
    opens_at: str | None
    closes_at: str | None
    rate_limit: RateLimit | None


class _Schedule(TypedDict, total=False):
    opens_at: Time | None
    closes_at: Time | None
    rate_limit: RateLimit | None


class GatePatch(_Schedule, total=False):
    paused: bool


class _Access(TypedDict, total=False):
    peak_per_second: int
    writers: Writers
    readers: Readers


class Outcome(TypedDict, total=False):
    """Of one entry of a batch. A failure has a `code`, a ballot a `receipt`, and an import the
    number of rows that it `imported`."""

    status: Required[int]
    code: str
    detail: str
    retryable: bool
    receipt: str
    imported: int


# Polls


class Option(TypedDict):
    id: str
    label: str


class PollSettings(_Schedule, _Access, total=False):
    options: Required[Sequence[str | Option]]
    title: str
    max_choices: int
    repeats: bool
    results: Literal["live", "hidden"]
    certify: Literal["auto", "manual"]
    ingest: Ingest
    voter_case: Literal["exact", "fold"]
    voter_format: Literal["text", "email", "phone"]
    phone_region: str
    votes_per_voter: int
    revote: bool
    grace_seconds: int
    carry_from: str


class PollPatch(GatePatch, total=False):
    withdrawn: list[str]


class Carried(TypedDict):
    poll: str
    digest: str
    counts: dict[str, int]


class Poll(Gate):
    id: str
    state: Literal["scheduled", "open", "closed", "certified"]
    title: str | None
    options: list[Option]
    max_choices: int
    repeats: bool
    results: Literal["live", "hidden"]
    published: bool
    certify: Literal["auto", "manual"]
    ingest: Ingest
    readers: Readers
    as_of: str
    ballots: NotRequired[int]
    counts: NotRequired[dict[str, int]]
    digest: NotRequired[str]
    segments: NotRequired[dict[str, dict[str, int]]]
    excluded: NotRequired[int]
    drift: NotRequired[dict[str, int]]
    votes_per_voter: NotRequired[int]
    revote: NotRequired[bool]
    withdrawn: NotRequired[list[str]]
    carried: NotRequired[Carried]
    voters: NotRequired[int]


class PollPoint(TypedDict):
    at: str
    ballots: int
    counts: dict[str, int]


class Receipt(TypedDict):
    receipt: str
    choices: NotRequired[list[str]]
    remaining: NotRequired[int]
    ballots: NotRequired[list[list[str]]]


class NewBallot(TypedDict):
    voter: str
    choices: list[str]
    segment: NotRequired[str]
    key: NotRequired[str]
    sent_at: NotRequired[Time]


class Ballot(TypedDict):
    receipt: str
    choices: list[str]
    cast_at: str
    segment: NotRequired[str]
    excluded: NotRequired[str]
    sent_at: NotRequired[str]


class NewExclusion(TypedDict):
    reason: str
    voters: NotRequired[list[str]]
    receipts: NotRequired[list[str]]


class Exclusion(TypedDict):
    receipts: list[str]
    reason: str
    by: str
    at: str


class ExclusionOutcome(Exclusion):
    matched: int
    unmatched: int
    unmatched_voters: list[str]
    unmatched_receipts: list[str]


# Stocks and orders


class Units(TypedDict, total=False):
    quantity: int
    seats: list[str]


class Fair(TypedDict):
    timeout_seconds: int
    wait_for_returns: NotRequired[bool]
    entries_from: NotRequired[Time]


class Row(TypedDict, total=False):
    id: Required[str]
    section: str
    seats: list[str]
    count: int


class LimitGroup(TypedDict):
    id: str
    per_buyer: int


class StockSettings(Units, _Schedule, _Access, total=False):
    limit_per_buyer: int
    hold_seconds: int
    fair: Fair
    rows: list[Row]
    limit_group: LimitGroup
    buyer_format: Literal["text", "email", "phone"]
    phone_region: str


class Section(TypedDict):
    total: int
    available: int


class Line(TypedDict):
    waiting: int
    serving: int
    reached: NotRequired[int]


class Stock(Gate):
    id: str
    total: int
    available: int
    held: int
    sold: int
    limit_per_buyer: int | None
    hold_seconds: int | None
    fair: Fair | None
    readers: Readers
    as_of: str
    available_seats: NotRequired[list[str]]
    sections: NotRequired[dict[str, Section]]
    line: NotRequired[Line]


class FreeSeats(TypedDict):
    id: str
    free: str


class SeatMap(TypedDict):
    id: str
    rows: list[FreeSeats]
    as_of: str


class Draw(TypedDict, total=False):
    commitment: Required[str]
    seed: str
    entries: int
    entries_digest: str


class StockPoint(TypedDict):
    at: str
    available: int
    held: int
    sold: int


class Restocked(Stock):
    restocked: int


class Withdrawn(Stock):
    withdrawn: int
    shortfall: int


class Item(Units, total=False):
    stock: Required[str]
    section: str
    together: bool


class Amendment(TypedDict, total=False):
    add: list[Item]
    remove: list[Item]


class Order(TypedDict):
    id: str
    state: OrderState
    buyer: str | None
    items: list[Item]
    reference: str | None
    created_at: str
    expires_at: NotRequired[str]
    reason: NotRequired[str]
    position: NotRequired[int]
    place: NotRequired[int]


class Erased(TypedDict):
    orders: int


# Counters


class CounterSettings(_Access, total=False):
    ingest: Ingest
    likes: bool
    live: bool


class UserRateLimit(TypedDict):
    per_user_per_minute: int


class CounterGroupSettings(TypedDict, total=False):
    writers: Writers
    readers: Readers
    ingest: Ingest
    likes: bool
    live: bool
    rate_limit: UserRateLimit | None


class CounterGroup(TypedDict):
    name: str
    writers: Writers
    readers: Readers
    ingest: Ingest
    likes: bool
    live: bool
    rate_limit: UserRateLimit | None


class CounterImport(TypedDict, total=False):
    id: Required[str]
    value: int
    users: list[str]


class CounterValue(TypedDict):
    id: str
    value: int


class Counter(TypedDict):
    id: str
    value: int
    as_of: str


class Counters(TypedDict):
    values: dict[str, int]
    as_of: str


class AddResults(TypedDict):
    """Send the same adds with `key` to settle any that are still in doubt."""

    key: str
    results: dict[str, Outcome]
