// The way to the table. Paths are relative, so each one carries the key in the page's own address.

import { t } from "./language.js";
import { keep, kept } from "./memory.js";

const PATIENCE = 3000; // the table pings five times a second
const SLOW_REQUEST = 10_000;
const RETRY = 500;
const REPLACED = 4000;
// Older browsers send "Origin: null" under no-referrer. This sends the origin, and never the key.
const OURS = { referrerPolicy: "strict-origin", cache: "no-store" };

const randomHex = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
/** The table knows this phone, and so its seat, by this secret. */
const ticket = kept("phone") ?? randomHex();
keep("phone", ticket);

export class Refusal extends Error {
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }
}
class OldKey extends Refusal {}

async function request(path, { type, ...options }) {
  const headers = { "seat-ticket": ticket, ...(type && { "content-type": type }) };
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

let table;
const watchers = new Set();

/** `started` gets the function that ends it, before the listener first hears of the table. */
export function watchTable(listener, started) {
  watchers.add(listener);
  started(() => watchers.delete(listener));
  listener(table);
}

let socket;
let told = 0;

/** Sends "down", "up" or "now". No stamp is earlier than the last, since the table has acted on that. */
export function tell(what, stamp) {
  told = Math.max(told, stamp);
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify([what, told]));
}

/** Draws the table again, as after something that the page remembers has changed. */
export let refresh = () => {};

/** Whether this address still opens the table. */
export const opens = (path) => request(`${path}state`, {}).then(() => true, () => false);

/** Gives the code with which the socket closed. A hidden page lets go, so that no race waits for it. */
function listen(hear) {
  return new Promise((resolve) => {
    const mine = (socket = new WebSocket(new URL(`socket?ticket=${ticket}`, location.href).href.replace("http", "ws")));
    let timer = setTimeout(end, PATIENCE);
    function end(event) {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", end);
      mine.onclose = mine.onmessage = null;
      mine.close();
      resolve(event?.code);
    }
    document.addEventListener("visibilitychange", end);
    mine.onclose = end;
    mine.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      if (news === "ping") tell("now", performance.now());
      else hear(news);
      clearTimeout(timer);
      timer = setTimeout(end, PATIENCE);
    };
  });
}

/** Until the guest looks at this page or touches it, or the time is up. */
function attention(time) {
  return new Promise((resolve) => {
    const done = new AbortController();
    done.signal.onabort = resolve;
    for (const type of ["visibilitychange", "pointerdown", "online"]) {
      addEventListener(type, () => document.hidden || done.abort(), { signal: done.signal, capture: true });
    }
    if (time) setTimeout(() => done.abort(), time);
  });
}

/**
 * Follows the table until the key changes. `linked` hears "live", "lost" or "old-key".
 * A change of language calls `begin` again, once the page is not `inUse`.
 */
export async function follow({ begin, update, linked, inUse }) {
  const inTurn = newestOnly();
  const get = (path) => request(path, { signal: AbortSignal.timeout?.(SLOW_REQUEST) });
  let newest, language;

  async function draw() {
    const news = newest;
    const known = news.people_edition === table?.people_edition && news.language === table?.language;
    if (news.people_edition) news.people = (known ? table : await get("people")).people;
    table = news;
    if (table.language !== language && !inUse()) {
      begin(await get("about"));
      language = table.language;
    }
    update(table);
    for (const listener of [...watchers]) listener(table);
  }

  refresh = () => inTurn(draw).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    socket?.close(); // and so start again
  });

  function hear(news) {
    if (typeof news === "string") return (document.body.dataset.lamp = news);
    newest = news;
    refresh().then(() => socket.readyState === WebSocket.OPEN && linked("live"));
  }

  for (;;) {
    let code;
    try {
      newest = await get("state");
      await inTurn(draw);
      code = await listen(hear);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof OldKey) return linked("old-key");
    }
    linked("lost");
    await attention(document.hidden || code === REPLACED ? null : RETRY);
  }
}
