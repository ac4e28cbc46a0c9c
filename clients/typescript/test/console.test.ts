// The console in Chromium, as `throng dev` serves it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import type { TestContext } from "node:test";
import { promisify } from "node:util";
import type { BrowserContextOptions, Page } from "playwright-core";
import { THRONG } from "./dev.js";
import { until } from "./until.js";
import {
  button,
  dev,
  fitsAcross,
  hoursFromNow,
  loseReplies,
  newPage,
  PHONE,
  sees,
  story,
} from "./visit.js";

const { admin } = dev;
const exact = { consistent: true };

async function open(t: TestContext, role: string, view: string, options?: BrowserContextOptions) {
  const page = await newPage(t, options);
  await page.goto(`${dev.url}/console#/${view}`);
  await button(page, new RegExp(`^${role}`)).click();
  await button(page, "Sign out").waitFor();
  return page;
}

async function confirm(page: Page, name: string, verb = name): Promise<void> {
  await button(page, name).click();
  await sees(page.getByRole("dialog"), "This cannot be undone.");
  await button(page.getByRole("dialog"), verb).click();
}

async function download(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return file.path();
}

/** Fails unless the command finds that the exported ballots give the certified result. */
async function verifyExport(page: Page, poll: string): Promise<void> {
  const verify = ["poll", "verify", poll, "--file", await download(page, "Ballots")];
  await promisify(execFile)(THRONG, [...verify, "--url", dev.url, "--token", "dev-audit:notary"]);
}

const panel = (page: Page, name: string) => page.getByRole("region", { name });

story("a whole night: create, open, pause, close, exclude, certify, publish, export", async (t) => {
  const page = await open(t, "Admin", "polls");
  const markup = `=<img src=x onerror="alert(1)">`;
  await page.getByRole("link", { name: "New poll" }).click();
  await page.getByLabel("Question").fill("Finał!");
  await page.getByLabel("Options").fill(`Zoé\n\nBo\n${markup}`);
  await page.getByLabel(/^Id/).fill("night");
  await page.getByLabel("Hide the counts").check();
  await page.getByLabel("Wait after closing").check();
  await button(page, "Create poll").click();
  await sees(page, "Waiting for the cue");

  const air = await newPage(t);
  await air.goto(`${dev.url}/console#/air/night`);
  await button(page, "Open now").click();
  await sees(page, "Voting is open.");
  const ballots = ["bo", "bo", "zoe", "zoe", "zoe"].map((id, n) => ({
    voter: `v${n}`,
    choices: [id],
    segment: "007",
  }));
  await until(async () =>
    (await admin.voteBatch("night", ballots).catch(() => [])).some(({ receipt }) => receipt),
  );
  await sees(page, /^1\s*Zoé\s*3\s*60\.0%$/);
  await sees(page, markup);
  await button(page, "Pause").click();
  await sees(panel(page, "Control"), "Paused");

  await button(page, "Close").click();
  await page.keyboard.press("Enter");
  assert.equal((await admin.read("polls", "night", exact)).state, "open");
  await confirm(page, "Close", "Close voting");
  await sees(panel(page, "Control"), "Closed");

  await page.getByText("Exclude ballots").click();
  await page.getByLabel(/^Who/).fill("v3\nv4\nnobody");
  await page.getByLabel("Reason").fill('bots; =1, "many"');
  await confirm(page, "Exclude…", "Exclude");
  await sees(page, /^3 named: bots/);
  await sees(page, /^2 of 3 matched a ballot/);
  await sees(page.getByRole("alert"), "nobody");
  await confirm(page, "Certify");
  await sees(page, /^1\s*Bo\s*2\s*66\.7%$/);

  await sees(air, "Results to come");
  assert.doesNotMatch(await air.locator("ol").innerText(), /\d%/);
  await confirm(page, "Publish");
  await sees(air, /^Bo\s*2\s*67%$/);
  assert.equal(
    await air.evaluate("getComputedStyle(document.documentElement).backgroundColor"),
    "rgba(0, 0, 0, 0)",
  );

  assert.match(
    await readFile(await download(page, "Counts"), "utf8"),
    /\n1,bo,Bo,2,66.67%\n.*\n3,.*,"'=<img/,
  );
  await verifyExport(page, "night");

  await page.getByRole("link", { name: "Health" }).click();
  await sees(page, "manager paused polls/night");
  await sees(panel(page, "Background work"), "Fine");
});

story("each role is offered only what it may do", async (t) => {
  await admin.createPoll("roles", { options: ["a"], results: "hidden" });
  await dev.as("dev:ana").vote("roles", "a");
  const offered = async (role: string) => {
    const page = await open(t, role, "polls/roles");
    await sees(page, "1 ballot");
    return page.locator("main :is(button, summary):visible").allInnerTexts();
  };

  assert.deepEqual(await offered("Auditor"), ["Counts", "Ballots"]);
  assert.deepEqual(await offered("Operator"), [
    "Pause",
    "Close",
    "Change the times",
    "Withdraw an option",
    "Publish",
    "Counts",
  ]);
});

story(
  "times are in the viewer's zone, and one that has passed asks before it closes",
  async (t) => {
    await admin.createPoll("timed", { options: ["a"], closes_at: hoursFromNow(0.5) });
    const page = await open(t, "Operator", "polls/timed", { timezoneId: "Asia/Tokyo" });
    await sees(page, /^(29:\d\d|30:00)$/);
    const closeAt = async (time: string) => {
      await page.getByLabel("Closes (Asia/Tokyo)").fill(time);
      await button(page, "Save times").click();
    };

    await page.getByText("Change the times").click();
    await closeAt("2090-05-01T21:00");
    await sees(page, /^Closes .*2090.* GMT\+9$/);
    await closeAt("2020-05-01T00:00");
    await button(page.getByRole("dialog"), "Cancel").click();

    assert.equal((await admin.read("polls", "timed", exact)).closes_at, "2090-05-01T12:00:00.000Z");
  },
);

story("it says when it is cut off, and finds out what a lost reply hid", async (t) => {
  await admin.createPoll("lossy", { options: ["a"] });
  const page = await open(t, "Operator", "polls/lossy");
  await sees(page, /^Numbers are \d s old$/);

  const mend = await loseReplies(page, "**/v1/polls/lossy");
  await button(page, "Pause").click();
  await sees(page, /^No reply came/);
  await sees(page, "Voting is paused.");
  await mend();

  await page.route("**/v1/**", (route) => route.abort());
  await button(page, "Resume").click();
  await sees(page.getByRole("alert"), /^Cut off/);
  await sees(page, /^Numbers are [5-9] s old$/);
  await page.unroute("**/v1/**");
  await sees(page, /^It has not happened/);
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.equal((await admin.read("polls", "lossy", exact)).paused, true);
});

story(
  "a sale is watched, searched, restocked once and paused, and a counter is watched",
  async (t) => {
    await admin.createStock("hall", { seats: ["A1", "A2", "A3", "B1"], hold_seconds: 600 });
    await admin.createStock("phone", { quantity: 5, fair: { timeout_seconds: 60 } });
    const order = await admin.order({ stock: "hall", seats: ["A2"] }, { buyer: "ana" });
    await admin.order({ stock: "hall", seats: ["A3"] }, { buyer: "ben" });
    const page = await open(t, "Admin", "sales/hall", PHONE);

    await sees(page, "2 in carts");
    await page.getByRole("img", { name: "Row A: 1 seat free" }).waitFor();
    await page.getByLabel("Buyer or order id").fill(order.id);
    await button(page, "Find").click();
    await page.getByText("ben", { exact: true }).waitFor({ state: "detached" });
    await sees(panel(page, "Orders"), "A2 hall");
    await fitsAcross(page);

    await page.goto(`${dev.url}/console#/sales/phone`);
    await sees(page, "0 waiting");
    const mend = await loseReplies(page, "**/restock");
    await page.getByLabel("Units to add").fill("10");
    await button(page, "Put on sale").click();
    await sees(page, /^No reply came/);
    await mend();
    await sees(page, "Added 10 units.");
    await button(page, "Pause").click();
    await sees(page, "The sale is paused.");
    const { total, paused } = await admin.read("stocks", "phone", exact);
    assert.deepEqual({ total, paused }, { total: 15, paused: true });

    await page.getByRole("link", { name: "Counters" }).click();
    await page.getByLabel("Counter’s id").fill("post:7");
    await page.keyboard.press("Enter");
    await admin.add("post:7", 1_234);
    await sees(page, "1,234");
  },
);

story("500 options and 1,000 polls can be searched on a phone, by keyboard", async (t) => {
  const options = Array.from({ length: 500 }, (_, index) => `act-${index}`);
  const real = await admin.createPoll("zenith", { options });
  const small = { ...real, options: real.options.slice(0, 2), counts: {} };
  const polls = [...Array.from({ length: 999 }, (_, n) => ({ ...small, id: `heat-${n}` })), real];
  const page = await open(t, "Operator", "health", PHONE);
  await page.route(/\/v1\/polls(\?.*)?$/, (route) => {
    const from = Number(new URL(route.request().url()).searchParams.get("cursor"));
    const next_cursor = from + 100 < polls.length ? String(from + 100) : null;
    return route.fulfill({ json: { items: polls.slice(from, from + 100), next_cursor } });
  });

  await page.getByRole("link", { name: "Polls" }).press("Enter");
  await sees(page, /^Showing 50 of 1,000/);
  await page.keyboard.press("Tab");
  await page.keyboard.type("zen");
  await sees(page, "Showing 1 of 1");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("Find an option").fill("act-499");

  await sees(panel(page, "Live counts").getByRole("listitem"), "act-499");
  await page.getByText("act-0", { exact: true }).waitFor({ state: "detached" });
  await fitsAcross(page);
});

story("trouble in the background is put in plain words, with what to do", async (t) => {
  const json = {
    ...(await admin.status()),
    active: 1,
    tick_age_seconds: 45,
    log_lag_seconds: 30,
    failed_deliveries: 2,
  };
  const page = await open(t, "Operator", "counters");
  await page.route("**/v1/status", (route) => route.fulfill({ json }));

  await page.getByRole("link", { name: "Health" }).click();

  for (const text of [/not run for 45 seconds/, /30 seconds late/, /refused 2 orders/])
    await sees(page, text);
  assert.equal(await page.getByText("What to do:").count(), 3);

  Object.assign(json, { failed_deliveries: 0, kept_events: 4 });
  await sees(page, /have not taken 4 events/);
});

story(
  "a withdrawn option takes no votes and leaves the air, until it is brought back",
  async (t) => {
    await admin.createPoll("injury", { options: ["ada", "bo"] });
    const page = await open(t, "Operator", "polls/injury");
    const air = await newPage(t);
    await air.goto(`${dev.url}/console#/air/injury`);
    await sees(air, "bo");
    const apply = async (label: string) => {
      await page.getByRole("combobox").selectOption({ label });
      await button(page, "Apply").click();
    };

    await page.getByText("Withdraw an option").click();
    await apply("Withdraw bo");
    await sees(page, "Withdrawn");
    await air.getByText("bo", { exact: true }).waitFor({ state: "detached" });
    assert.deepEqual((await admin.read("polls", "injury", exact)).withdrawn, ["bo"]);

    await apply("Bring back bo");
    await sees(air, "bo");
  },
);

story("the export of a poll with a grace period verifies", async (t) => {
  await admin.createPoll("grace", { options: ["a"], grace_seconds: 1 });
  await admin.vote("grace", "a", { voter: "ana", sentAt: new Date() });
  await admin.closePoll("grace");
  const page = await open(t, "Auditor", "polls/grace");
  await sees(page, "Certified counts");

  await verifyExport(page, "grace");
});

story("a hall with rows is drawn one section at a time", async (t) => {
  const rows = [
    { id: "A", section: "Stalls", count: 10 },
    { id: "K", section: "Upper circle", count: 6 },
  ];
  await admin.createStock("theatre", { rows });
  await admin.order({ stock: "theatre", quantity: 4, section: "Upper circle" });
  const page = await open(t, "Operator", "sales/theatre");

  await page.getByRole("img", { name: "Row A: 10 seats free" }).waitFor();
  await page.getByRole("combobox").selectOption("Upper circle");

  await page.getByRole("img", { name: "Row K: 2 seats free" }).waitFor();
  assert.equal(await page.getByRole("img", { name: /^Row/ }).count(), 1);
});
