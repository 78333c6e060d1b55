// The way to the table. Paths are relative, so each one carries the key in the page's own address.

import { t } from "./language.js";
import { remembered } from "./memory.js";

const POLL_PATIENCE = 20_000; // the box answers within 15 s, even with no news
const RETRY = 1000;
// Older browsers send "Origin: null" under no-referrer. This sends the origin, and never the key.
const OURS = { referrerPolicy: "strict-origin", cache: "no-store" };

export class Refusal extends Error {
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }
}
class OldKey extends Refusal {}

async function request(path, { type, ...options }) {
  const headers = { "seat-ticket": remembered("ticket") ?? "", ...(type && { "content-type": type }) };
  let response, answer;
  try {
    response = await fetch(path, { ...OURS, ...options, headers });
    const isJson = response.headers.get("content-type") === "application/json";
    answer = isJson ? await response.json() : null;
  } catch {
    throw new Refusal(t("The table cannot be reached. Check the TV before you try again."));
  }
  if (response.ok) return answer;
  if (response.status === 403 && !answer) throw new OldKey(t("Scan the code on the TV again."));
  throw new Refusal(answer?.refusal ?? t("The box is busy. Try again in a moment."), response.status);
}

export const post = (path, fields = {}) =>
  request(path, { method: "POST", type: "application/json", body: JSON.stringify(fields) });

/**
 * Asks one question at a time, since each is a job for the box, and a Pi takes a while over it.
 * A question that a newer one has overtaken gets no answer, and is not even sent if it still waits.
 */
export function newestOnly() {
  let newest;
  let before = Promise.resolve();
  return async (ask) => {
    const mine = (newest = {});
    const answer = before.then(() => mine === newest && ask());
    await (before = answer.catch(() => {}));
    return mine === newest ? answer : null;
  };
}

/** Returns the name under which the box keeps the file. */
export async function upload(kind, file, largest) {
  if (file.size > largest) throw new Refusal(t("That is larger than {size}.", { size: `${largest / 2 ** 20} MB` }));
  const path = `upload-${kind}?title=${encodeURIComponent(file.name)}`;
  return (await request(path, { method: "POST", type: "application/octet-stream", body: file })).file;
}

let interrupt = () => {};
let seen = "";
let table;
const watchers = new Set();

/** `started` gets the function that ends it, before the listener first hears of the table. */
export function watchTable(listener, started) {
  watchers.add(listener);
  started(() => watchers.delete(listener));
  listener(table);
}

/** Asks afresh, without waiting for the open request, which may have died while the phone slept. */
export function refresh() {
  seen = "";
  interrupt();
}

/**
 * Follows the table until the key changes. `linked` hears "live", "lost" or "old-key".
 * A change of language calls `begin` again, once the page is not `inUse`.
 */
export async function follow({ begin, update, linked, inUse }) {
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  for (let language; ; ) {
    const poll = new AbortController();
    const timer = setTimeout(() => poll.abort(), POLL_PATIENCE);
    interrupt = () => poll.abort("refresh");
    try {
      const news = await request(`state?seen=${seen}`, { signal: poll.signal });
      const known = news.people_edition === table?.people_edition && news.language === table?.language;
      if (news.people_edition) news.people = (known ? table : await request("people", { signal: poll.signal })).people;
      table = news;
      seen = table.version;
      if (table.language !== language && !inUse()) {
        begin(await request("about", { signal: poll.signal }));
        language = table.language;
      }
      update(table);
      for (const listener of [...watchers]) listener(table);
      linked("live");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof OldKey) return linked("old-key");
      if (poll.signal.reason === "refresh") continue;
      seen = "";
      linked("lost");
      await new Promise((resolve) => setTimeout((interrupt = resolve), RETRY));
    } finally {
      clearTimeout(timer);
    }
  }
}
