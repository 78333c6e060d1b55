// Buttons and controls that all pages share.

import { fill, h } from "./dom.js";
import { t } from "./language.js";
import { Refusal, newestOnly } from "./link.js";

const TOAST = 5000;
const DOUBLE_TAP = 800;

export function toast(text, tone = "good") {
  document.querySelector(".toast")?.remove();
  const node = h(`p.toast.${tone}`, { role: "alert", onclick: () => node.remove() }, text);
  putOnTop(node);
  setTimeout(() => node.remove(), TOAST);
}

/** An open sheet covers everything outside it. */
export const putOnTop = (node) => ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(node);

/** Runs the action, and shows the reason if it is refused. True if it went through. */
export async function attempt(action) {
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message, "bad");
    return false;
  }
}

/**
 * A button that cannot be tapped again until its action has an answer. A red one destroys
 * something. It may appear under a thumb that is about to tap again, so it starts out disabled.
 */
export function button(kind, label, action) {
  const node = h(`button.${kind}`, { type: "button" }, label);
  if (node.classList.contains("red")) {
    node.disabled = true;
    setTimeout(() => (node.disabled = false), DOUBLE_TAP);
  }
  node.onclick = async () => {
    if (node.classList.contains("busy")) return;
    node.classList.add("busy");
    await attempt(action);
    node.classList.remove("busy");
  };
  return node;
}

export function fileButton(kind, label, chosen, multiple = false) {
  const input = h("input.unseen", { type: "file", multiple });
  const node = h(`label.button.${kind}`, label, input);
  input.onchange = async () => {
    node.classList.add("busy");
    if (input.files[0]) await attempt(() => chosen(...input.files));
    node.classList.remove("busy");
    input.value = "";
  };
  return node;
}

export const field = (label, control) => h("label.field", h("span", label), control);

/** `choices` are pairs of a value and its label. */
export const select = (choices, value) =>
  h("select", { value }, choices.map(([each, label]) => h("option", { value: each }, label)));

export const toggle = (label, checked) =>
  h("input.switch", { type: "checkbox", role: "switch", "aria-label": label, checked });

/** A row for one of the table's settings. It sends the value that it showed with the new one. */
export function settingRow(setting, change, label = setting.label) {
  const isSwitch = typeof setting.default === "boolean";
  const control = isSwitch ? toggle(label, false) : h("select", { "aria-label": label });
  const waits = h("small.waits", { hidden: true }, t("A change counts from the next game on."));
  let shown, choices;
  function draw() {
    if (isSwitch) return (control.checked = shown);
    // The table may have worked out a value of its own, such as a head start.
    const own = setting.choices.some(([each]) => each === shown) ? [] : [[shown, setting.unit ? t("{ms} ms", { ms: shown }) : String(shown)]];
    choices = [...setting.choices, ...own];
    fill(control, choices.map(([each, label]) => h("option", { selected: each === shown }, label)));
  }
  control.onchange = async () => {
    const value = isSwitch ? control.checked : choices[control.selectedIndex][0];
    if (await attempt(() => change({ name: setting.name, was: shown, value }))) shown = value;
    else draw();
  };
  return {
    node: h("label.row", h(".grow", h("b", h("bdi", setting.label)), setting.help && h("small", setting.help), waits), control),
    update(value, table) {
      waits.hidden = !(setting.next_game && (table.playing || table.paused));
      if (value === shown) return;
      shown = value;
      draw();
    },
  };
}

/** Loads a list page by page, and ignores an answer that a newer question has overtaken. */
export function pagedList(node, load, draw) {
  const ask = newestOnly();
  let all = [];
  let wanted = 0;
  async function show(before, atLeast) {
    wanted = atLeast;
    let [items, more] = [before, false];
    do {
      const page = await ask(() => load(items.length, wanted - items.length));
      if (!page) return;
      [items, more] = [[...items, ...page.items], page.more];
    } while (more && items.length < wanted);
    all = items;
    fill(node, draw(all), more && button("plain", t("Show more"), () => show(all, all.length + 1)));
  }
  return {
    restart: () => attempt(() => show([], 0)),
    /** As many as were shown or asked for, so that the reader keeps their place. */
    reload: () => attempt(() => show([], Math.max(wanted, all.length))),
  };
}

/** For a page that shows the store: loads it when it is opened, and when its `edition` changes. */
export function following(node, edition, reload, delay = 0) {
  let shown, timer;
  return {
    opened: reload,
    update(table) {
      const now = JSON.stringify(edition(table));
      if (shown && now !== shown) {
        clearTimeout(timer);
        timer = setTimeout(() => node.hidden || reload(), delay);
      }
      shown = now;
    },
  };
}

export const loading = () => h("p.loading", t("One moment…"));
