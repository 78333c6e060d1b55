// Sheets slide up from the bottom, with their buttons under the thumb. Back closes the top one.

import { fill, h } from "./dom.js";
import { t } from "./language.js";
import { refresh, watchTable } from "./link.js";
import { button, putOnTop } from "./widgets.js";

const open = [];

// One entry in the history stands for all sheets. It is left there when they close, because going
// back takes a moment, and would undo whatever was tapped next.
function catchBack() {
  if (open.length > 0 && !history.state?.sheet) history.pushState({ sheet: true }, "");
}

addEventListener("popstate", () => {
  open.at(-1)?.leave();
  catchBack();
});

export const anySheetIsOpen = () => open.length > 0;

export function closeSheets() {
  for (const each of [...open]) each.close();
}

/** While `unsaved()` is true, it asks before it is left, and then calls `discarded`. */
export function sheet(title, { closed, unsaved, discarded } = {}) {
  const [body, foot] = [h(".body"), h("footer")];
  const heading = h("h2", { tabIndex: -1, autofocus: true }, h("bdi", title));
  const dialog = h("dialog", { "aria-label": title }, h(".sheet", heading, body, foot));
  const stops = [];

  function close() {
    if (!open.includes(self)) return;
    open.splice(open.indexOf(self), 1);
    for (const stop of stops) stop();
    dialog.close();
    dialog.remove();
    dialog.querySelectorAll(".toast").forEach(putOnTop);
    closed?.();
    refresh(); // a change of language may have been waiting
  }

  function leave() {
    if (!unsaved?.()) return close();
    areYouSure(t("Discard what you typed?"), t("It has not been saved."), t("Discard it"), () => {
      discarded?.();
      close();
    });
  }

  const self = {
    close,
    leave,
    retitle: (newest) => fill(heading, h("bdi", (dialog.ariaLabel = newest))),
    /** Hears of the table now, and for as long as the sheet is open. */
    follow: (listener) => watchTable(listener, (stop) => stops.push(stop)),
    show(content, buttons = [], leaving = t("Close")) {
      fill(body, content);
      fill(foot, button("plain", leaving, leave), buttons);
    },
  };
  dialog.onclick = (event) => {
    const secondOfTwo = event.detail > 1; // the first tap opened this sheet
    if (event.target === dialog && !secondOfTwo && !unsaved?.()) close();
  };
  dialog.oncancel = (event) => {
    if (event.target !== dialog || !event.cancelable) return;
    event.preventDefault();
    leave();
  };
  dialog.onclose = close;
  document.querySelector(".toast")?.remove();
  document.body.append(dialog);
  dialog.showModal();
  open.push(self);
  catchBack();
  return self;
}

export function areYouSure(question, advice, label, action) {
  const asking = sheet(question);
  const go = async () => {
    await action();
    asking.close();
  };
  asking.show(h("p", advice), button("red", label, go), t("Go back"));
}

/** Advice stays until it has been read, where a toast would go. */
export const advise = (advice) => advice && sheet(t("Saved, but note this")).show(h("p", advice));

export function offerDownload(open, file, content) {
  const warning = t("Chrome may warn that this download is not secure. It comes straight from the box, so choose to keep it.");
  const link = h("a.button.gold", { href: `download/${file}`, download: "" }, t("Download"));
  open.show([content, h("small", warning)], link);
}
