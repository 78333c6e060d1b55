import { decksPage } from "./decks.js";
import { art, empty, fill, h } from "./dom.js";
import { gamesPage } from "./games.js";
import { guestPage } from "./guest.js";
import { speak, t } from "./language.js";
import { follow, opens } from "./link.js";
import { keep, kept } from "./memory.js";
import { seatsPage } from "./seats.js";
import { settingsPage } from "./settings.js";
import { anySheetIsOpen, closeSheets } from "./sheets.js";
import { tablePage } from "./table.js";

const [main, tabs, link] = ["main", "tabs", "link"].map((id) => document.getElementById(id));
// A page has a `node`, and may have `update(table)` and `opened()`.
let pages = [];

function begin(about) {
  speak(about.wording);
  document.title = document.querySelector("h1").textContent = t("Party Table");
  const state = document.body.dataset.link;
  delete document.body.dataset.link;
  if (state) linked(state); // in the new language
  if (about.role === "guest") keep("guests-page", location.pathname);
  pages = about.role === "host" ? hostPages(about) : [guestPage(about)];
  fill(main, pages.map((page) => page.node));
}

function hostPages(about) {
  const made = [
    ["#table", t("Table"), "dreidel-gimmel", tablePage],
    ["#play", t("Pad"), "pad-up", guestPage],
    ["#seats", t("Seats"), "face-fox", seatsPage],
    ["#decks", t("Decks"), "card-back", decksPage],
    ["#settings", t("Settings"), "hand", settingsPage],
    ["#games", t("Games"), "trophy", gamesPage],
  ].map(([hash, title, icon, make]) => ({ ...make(about), hash, tab: h("a", { href: hash }, art(icon), title) }));
  function open() {
    const chosen = made.find((page) => page.hash === location.hash) ?? made[0];
    for (const page of made) {
      page.node.hidden = page !== chosen;
      page.tab.setAttribute("aria-current", page === chosen ? "page" : "false");
    }
    main.scrollTop = 0;
    chosen.opened?.();
  }
  window.onhashchange = open;
  tabs.setAttribute("aria-label", t("Pages"));
  fill(tabs, made.map((page) => page.tab));
  tabs.hidden = false;
  open();
  return made;
}

function update(table) {
  for (const page of pages) page.update?.(table);
  pages[0].tab?.classList.toggle("due", Boolean(table.secret?.judging));
}

async function linked(state) {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  link.textContent = { live: t("Live"), lost: t("Reconnecting…"), "old-key": t("Closed") }[state];
  if (state !== "old-key") return;
  // A restart ends the host's key, but not the guests', so a host who plays keeps their pad.
  if (kept("guests-page") && (await opens(kept("guests-page")))) return location.replace(kept("guests-page"));
  closeSheets();
  tabs.hidden = true;
  const advice = t("Choose Phone at the pads, and scan the code on the TV.");
  // No picture: it would be asked for with the old key.
  fill(main, h("section", empty(null, t("The table has a new code"), advice)));
}

const inUse = () => anySheetIsOpen() || Boolean(document.querySelector(".unsaved"));

follow({ begin, update, linked, inUse });
