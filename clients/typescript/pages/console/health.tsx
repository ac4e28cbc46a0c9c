import type { Action, Status } from "../../src/index.js";
import { collect, useLoad } from "../shared/load.js";
import { counted, localTime } from "../shared/words.js";
import { Page, Panel, Trouble } from "./page.js";
import { useSession } from "./session.js";

interface Finding {
  name: string;
  tone: "good" | "wait" | "bad";
  says: string;
  advice?: string;
}

const TICK_LATE_SECONDS = 10;
const LOG_LATE_SECONDS = 10;
const SQL_LATE_SECONDS = 60;

export function Health() {
  const { api, may } = useSession();
  const status = useLoad((signal) => api.status({ signal }), [], 2_000);
  const findings = status.value && [
    tick(status.value),
    log(status.value),
    deliveries(status.value),
  ];
  return (
    <Page kicker="Console" title="Health" source={status}>
      <div class="columns">
        {findings?.map(({ name, tone, says, advice }) => (
          <Panel
            key={name}
            title={name}
            aside={
              <span class={`tag ${tone}`}>
                {{ good: "Fine", wait: "Behind", bad: "Needs help" }[tone]}
              </span>
            }
          >
            <p>{says}</p>
            {advice && (
              <p class="note">
                <b>What to do:</b> {advice}
              </p>
            )}
          </Panel>
        ))}
      </div>
      {may.audit && <AdminLog />}
    </Page>
  );
}

const seconds = (time: number) => counted(Math.round(time), "second");

function tick({ active, tick_age_seconds: age }: Status): Finding {
  const name = "Background work";
  if (active === 0) return { name, tone: "good", says: "Nothing is under way, so it is resting." };
  if (typeof age === "number" && age <= TICK_LATE_SECONDS)
    return {
      name,
      tone: "good",
      says: "Live numbers, recounts, lines and holds are being looked after.",
    };
  return {
    name,
    tone: "bad",
    says: `It has not run ${typeof age === "number" ? `for ${seconds(age)}` : "yet"}. Votes and orders still count, but recounts, lines and pushed numbers are waiting.`,
    advice:
      "It restarts by itself within a minute. If not, ask an engineer to read the log of the tick function.",
  };
}

function log({ log_lag_seconds: lag, set_aside_records: setAside }: Status): Finding {
  const name = "Buffered votes";
  if (setAside > 0) {
    const advice =
      "Before you certify, ask an engineer to look at the records that were set aside.";
    return {
      name,
      tone: "bad",
      says: `${counted(setAside, "record")} could not be counted. None has been thrown away.`,
      advice,
    };
  }
  if (lag && lag > LOG_LATE_SECONDS) {
    const advice =
      "Wait, and do not read out live counts as final. Certification waits for them too.";
    return {
      name,
      tone: "wait",
      says: `They are safe, and are counted ${seconds(lag)} late.`,
      advice,
    };
  }
  return { name, tone: "good", says: "None is waiting long to be counted." };
}

function deliveries(status: Status): Finding {
  const { sql_lag_seconds: lag, failed_deliveries: failed, kept_events: kept } = status;
  const name = "Deliveries";
  if (failed > 0) {
    const advice = "Ask an engineer to mend the cause and send them again. The sale can go on.";
    return {
      name,
      tone: "bad",
      says: `Your database refused ${counted(failed, "order")}. Throng still has every one.`,
      advice,
    };
  }
  if (kept) {
    return {
      name,
      tone: "bad",
      says: `Your systems have not taken ${counted(kept, "event")}. Throng keeps trying.`,
      advice: "Ask an engineer to run “throng events list”, which names the cause.",
    };
  }
  if (lag && lag > SQL_LATE_SECONDS) {
    const advice =
      "Nothing during a rush. If it lasts, ask an engineer whether the database is up.";
    return { name, tone: "wait", says: `Orders reach your database ${seconds(lag)} late.`, advice };
  }
  return {
    name,
    tone: "good",
    says:
      typeof lag === "number"
        ? "Orders are reaching your database."
        : "No order has been sent to a database.",
  };
}

const DEEDS: Partial<Record<string, string>> = {
  certify: "certified",
  close: "closed",
  configure: "configured",
  create: "created",
  delete: "deleted",
  exclude: "excluded ballots of",
  patch: "changed",
  publish: "published",
};

function deed({ action, detail }: Action): string {
  const { paused, opens_at } = (detail ?? {}) as { paused?: boolean; opens_at?: string | null };
  if (action === "patch" && paused !== undefined)
    return paused ? "paused" : opens_at === null ? "opened" : "resumed";
  return DEEDS[action] ?? action;
}

function AdminLog() {
  const { api } = useSession();
  const actions = useLoad((signal) => collect(api.actions({ signal }), 100), [], 5_000);
  return (
    <Panel title="Who did what" aside={<span class="note">The last 100</span>}>
      <Trouble of={actions} />
      <ul class="entries" tabIndex={0} aria-label="Actions">
        {actions.value?.map((action) => (
          <li key={action.at + action.resource} class="row spread">
            <span>
              <strong>{action.by}</strong> {deed(action)} <code>{action.resource}</code>
            </span>
            <time class="note">{localTime(action.at)}</time>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
