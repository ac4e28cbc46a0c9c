import { type ErrorCode, refusal, ThrongError } from "./error.js";
import { backoffMs, sleep } from "./time.js";
import type { Outcome } from "./types.js";

export interface HttpOptions {
  /** The API's address, without `/v1`. */
  url: string;
  /** A bearer token, or a function that is asked for one before each attempt. */
  token?: string | (() => string | undefined | Promise<string | undefined>);
  /** Sent as `Throng-Device`, for rate limits by device. */
  device?: string;
  /** Attempts for one request. Default 5. */
  attempts?: number;
  /** How long to wait for one reply. Default 10,000. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

export interface Request {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** What follows `/v1`. */
  path: string;
  body?: unknown;
  /** The `Idempotency-Key`, the same on every attempt. */
  key?: string | undefined;
  /** Whether a repeat is harmless even with no key. Default: true, except for a POST. */
  repeatable?: boolean;
  /** Leave the token out, so that a cache may answer. */
  anonymous?: boolean;
  attempts?: number;
  signal?: AbortSignal | undefined;
}

export type Query = Record<string, string | number | boolean | undefined>;

type Attempt<T> = { value: T } | { error: ThrongError; retryAfterMs: number };

const ATTEMPTS = 5;
const BACKOFF_BASE_MS = 200;
const BACKOFF_MAX_MS = 5_000;

/** Nobody waits longer than this on a button, so a longer `Retry-After` goes to the caller. */
const RETRY_AFTER_MAX_MS = 10_000;

/** The API gives these only after looking for an earlier attempt, so they speak for all of them. */
const SETTLING: readonly ErrorCode[] = [
  "already_voted",
  "closed",
  "limit_reached",
  "seat_taken",
  "sold_out",
];

/** Sends requests, and repeats those that it is safe to repeat. */
export class Http {
  constructor(private readonly options: HttpOptions) {}

  get hasToken(): boolean {
    return this.options.token !== undefined;
  }

  async token(): Promise<string | undefined> {
    const { token } = this.options;
    return typeof token === "function" ? token() : token;
  }

  async send<T>(request: Request): Promise<T> {
    const attempts = request.attempts ?? this.options.attempts ?? ATTEMPTS;
    const repeatable =
      request.key !== undefined || (request.repeatable ?? request.method !== "POST");
    let inDoubt = false;

    for (let attempt = 1; ; attempt++) {
      request.signal?.throwIfAborted();
      const outcome = await this.attempt<T>(request);
      if ("value" in outcome) return outcome.value;

      const { error, retryAfterMs } = outcome;
      // The try whose reply was lost has deleted it.
      if (inDoubt && request.method === "DELETE" && error.code === "not_found")
        return undefined as T;
      const notApplied = error.code === "busy" || error.code === "rate_limited";
      const unknown = !notApplied && (error.status < 400 || error.status >= 500);
      inDoubt ||= unknown && request.method !== "GET";

      const safe = notApplied || (unknown && repeatable);
      if (!safe || attempt >= attempts || retryAfterMs > RETRY_AFTER_MAX_MS) {
        error.mayHaveApplied = inDoubt && !SETTLING.includes(error.code);
        if (request.key !== undefined) error.key = request.key;
        throw error;
      }
      const jitterMs = backoffMs(attempt - 1, BACKOFF_BASE_MS, BACKOFF_MAX_MS);
      await sleep(retryAfterMs + jitterMs, request.signal);
    }
  }

  /** Every item of a list. A page is fetched when the one before it has been used. */
  async *list<T>(path: string, query: Query, signal?: AbortSignal): AsyncGenerator<T> {
    let cursor: string | undefined;
    do {
      const page = await this.send<{ items: T[]; next_cursor: string | null }>({
        method: "GET",
        path: path + search({ ...query, cursor }),
        signal,
      });
      yield* page.items;
      cursor = page.next_cursor ?? undefined;
    } while (cursor !== undefined);
  }

  /** Sends a batch, and then again those of its entries that may be retried. */
  async batch<Entry, T extends Outcome>(
    entries: Entry[],
    send: (entries: Entry[]) => Promise<T[]>,
    signal?: AbortSignal,
  ): Promise<T[]> {
    const outcomes = await send(entries);
    for (let attempt = 1; attempt < (this.options.attempts ?? ATTEMPTS); attempt++) {
      const open = outcomes.flatMap(({ retryable }, index) => (retryable ? [index] : []));
      if (open.length === 0) break;
      await sleep(backoffMs(attempt, BACKOFF_BASE_MS, BACKOFF_MAX_MS), signal);
      const again = await send(entries.filter((_, index) => open.includes(index))).catch(
        (error: unknown) => {
          // Some entries have been applied, so the caller needs the outcomes more than the error.
          if (!(error instanceof ThrongError)) throw error;
          const doubt = { status: 503, code: "outcome_unknown", retryable: true } as T;
          return error.mayHaveApplied ? open.map(() => doubt) : [];
        },
      );
      for (const index of open) {
        const outcome = again.shift();
        const inDoubt = outcomes[index]?.code === "outcome_unknown";
        if (outcome && !(inDoubt && outcome.code && !SETTLING.includes(outcome.code)))
          outcomes[index] = outcome;
      }
    }
    return outcomes;
  }

  private async attempt<T>(request: Request): Promise<Attempt<T>> {
    const { url, timeoutMs = 10_000, fetch = globalThis.fetch } = this.options;
    const init = {
      method: request.method,
      headers: await this.headers(request),
      body: request.body === undefined ? null : JSON.stringify(request.body),
    };

    const cutoff = new AbortController();
    const cut = () => {
      cutoff.abort();
    };
    const timer = setTimeout(cut, timeoutMs);
    request.signal?.addEventListener("abort", cut);
    try {
      const address = `${url.replace(/\/+$/, "")}/v1${request.path}`;
      const response = await fetch(address, { ...init, signal: cutoff.signal });
      return outcomeOf<T>(response, await response.text());
    } catch (cause) {
      request.signal?.throwIfAborted();
      const error = new ThrongError("unreachable", `no reply from ${url}`, 0, undefined, { cause });
      return { error, retryAfterMs: 0 };
    } finally {
      clearTimeout(timer);
      request.signal?.removeEventListener("abort", cut);
    }
  }

  private async headers({ body, key, anonymous }: Request): Promise<Headers> {
    const headers = new Headers();
    if (body !== undefined) headers.set("Content-Type", "application/json");
    if (key !== undefined) headers.set("Idempotency-Key", key);
    if (anonymous) return headers;

    const { device } = this.options;
    const bearer = await this.token();
    if (bearer !== undefined) headers.set("Authorization", `Bearer ${bearer}`);
    if (device !== undefined) headers.set("Throng-Device", device);
    return headers;
  }
}

/** A query string, without the parameters that are undefined. */
export function search(query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return pairs.length === 0 ? "" : `?${pairs.join("&")}`;
}

function outcomeOf<T>({ ok, status, headers }: Response, text: string): Attempt<T> {
  const retryAfterMs = (Number(headers.get("Retry-After")) || 0) * 1000;
  if (!ok) return { error: refusal(status, text), retryAfterMs };
  try {
    return { value: (text === "" ? undefined : JSON.parse(text)) as T };
  } catch {
    return { error: new ThrongError("unexpected", "the reply is not JSON", status), retryAfterMs };
  }
}

/** A path in which each value is one segment, whatever characters it holds. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  const segments = values.map((value) => {
    // A URL parser would resolve these against the rest of the path, escaped or not.
    if (/^\.{0,2}$/.test(value)) throw new TypeError(`"${value}" is not an id`);
    return encodeURIComponent(value);
  });
  return String.raw(parts, ...segments);
}

/** 128 random bits. `randomUUID` would need a secure context, which a phone on a LAN lacks. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
