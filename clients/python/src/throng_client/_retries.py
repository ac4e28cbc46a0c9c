"""What to send, and when to send it again.

A plan is a generator that yields requests and pauses, and does no I/O itself. The sync client and
the async client run the same plans, so their retries cannot differ.
"""

import random
import secrets
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

import httpx

from ._error import ThrongError, refusal
from .types import Outcome

T = TypeVar("T")

BACKOFF_BASE_SECONDS = 0.2
BACKOFF_MAX_SECONDS = 5.0

# Whoever is waiting on a checkout would give up, so a longer `Retry-After` goes to the caller.
RETRY_AFTER_MAX_SECONDS = 10.0

# The API gives these only after looking for an earlier attempt, so they speak for all of them.
SETTLING = {"already_voted", "closed", "limit_reached", "seat_taken", "sold_out"}


@dataclass(frozen=True)
class Request:
    """One that is harmless to repeat, by its nature or by its key."""

    method: str
    path: str
    body: Mapping[str, object] | None = None
    query: Mapping[str, str | int | None] = field(default_factory=dict)
    key: str | None = None


Reply: TypeAlias = httpx.Response | httpx.RequestError
Plan: TypeAlias = Generator[Request | float, Any, T]


def new_key() -> str:
    """128 random bits, for an `Idempotency-Key`."""
    return secrets.token_hex(16)


def send(request: Request, attempts: int) -> Plan[Any]:
    in_doubt = False
    attempt = 0
    while True:
        reply: Reply = yield request
        try:
            return _body(reply)
        except ThrongError as error:
            if in_doubt and request.method == "DELETE" and error.code == "not_found":
                return None
            attempt += 1
            not_applied = error.code in ("busy", "rate_limited")
            unknown = not not_applied and not 400 <= error.status < 500
            in_doubt |= unknown and request.method != "GET"
            wait = _retry_after(reply)
            if (
                not (not_applied or unknown)
                or attempt >= attempts
                or wait > RETRY_AFTER_MAX_SECONDS
            ):
                error.may_have_applied = in_doubt and error.code not in SETTLING
                error.key = request.key
                raise
        yield wait + _backoff(attempt - 1)


def batch(
    size: int, send_some: Callable[[Sequence[int]], Plan[list[Outcome]]], attempts: int
) -> Plan[list[Outcome]]:
    """Sends a batch, and then again those of its entries that may be retried."""
    outcomes = yield from send_some(range(size))
    for attempt in range(1, attempts):
        pending = [index for index, outcome in enumerate(outcomes) if outcome.get("retryable")]
        if not pending:
            break
        yield _backoff(attempt)
        try:
            again = yield from send_some(pending)
        except ThrongError as error:
            # Some entries have been applied, so the caller needs the outcomes more than the error.
            if not error.may_have_applied:
                continue
            again = [Outcome(status=503, code="outcome_unknown", retryable=True) for _ in pending]
        for index, outcome in zip(pending, again, strict=True):
            settles = "code" not in outcome or outcome["code"] in SETTLING
            if settles or outcomes[index].get("code") != "outcome_unknown":
                outcomes[index] = outcome
    return outcomes


def _body(reply: Reply) -> Any:
    if isinstance(reply, httpx.RequestError):
        raise ThrongError("unreachable", f"no reply ({reply!r})") from reply
    if not reply.is_success:
        raise refusal(reply)
    try:
        return reply.json()
    except ValueError as cause:
        raise ThrongError("unexpected", "the reply is not JSON", reply.status_code) from cause


def _retry_after(reply: Reply) -> float:
    seconds = reply.headers.get("Retry-After", "") if isinstance(reply, httpx.Response) else ""
    return float(seconds) if seconds.isdecimal() else 0.0


def _backoff(failures: int) -> float:
    """Doubles, with full jitter, so that a crowd which failed together returns apart."""
    return random.uniform(0, min(BACKOFF_MAX_SECONDS, BACKOFF_BASE_SECONDS * 2**failures))
