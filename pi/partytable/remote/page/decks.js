// The packs on the table, and what can be done with one.

import { cardSummary, deckSizes, editCard, languageChoice } from "./cards.js";
import { h, redrawing } from "./dom.js";
import { importDeck, pasteQuestions } from "./importing.js";
import { languageName, locale, t, tn } from "./language.js";
import { newestOnly, post } from "./link.js";
import { areYouSure, offerDownload, sheet } from "./sheets.js";
import { attempt, button, field, fileButton, following, loading, pagedList, select, settingRow } from "./widgets.js";

const BUILTIN = "builtin";
const TYPING = 350;
const titleOf = (pack) => (pack.name === BUILTIN ? t("Built-in cards") : pack.name);

export function decksPage(about) {
  const list = h(".list", loading());
  const gaps = h(".list");
  let packs = [];
  let panels = [];
  let leftOut = [];
  const ask = newestOnly();

  const drawPacks = redrawing(list, (found) => {
    panels = found.packs.map((pack) => packPanel(about, pack, found.builtin_languages, reload));
    const [builtin, ...own] = panels.map((panel) => panel.node);
    return [builtin, gaps, own];
  });
  const drawGaps = redrawing(gaps, (decks) => {
    const deck = new Intl.ListFormat(locale(), { type: "disjunction" }).format(decks.map((key) => about.decks[key]));
    return deck && h("p.hint", t("No pack that is on has {deck} cards, so the built-in ones fill in.", { deck }));
  });

  function showSwitches() {
    const isOn = (pack) => !leftOut.includes(pack.name);
    packs.forEach((pack, n) => panels[n].update(isOn(pack)));
    const lacking = (deck) => packs.length > 0 && !packs.some((pack) => isOn(pack) && pack.sizes[deck]);
    drawGaps(Object.keys(about.decks).filter(lacking));
  }

  const reload = () => attempt(async () => {
    const found = await ask(() => post("packs"));
    if (!found) return;
    packs = found.packs;
    drawPacks({ ...found, packs: packs.map(({ on, ...pack }) => pack) });
    showSwitches();
  });

  const controls = h(".controls", h(".pair",
    button("plain.small", t("Write a card"), () => editCard(about, { saved: reload })),
    button("plain.small", t("Paste questions"), () => pasteQuestions(about, reload)),
    fileButton("gold.small", t("Upload a deck"), (file) => importDeck(about, file, reload))));
  const node = h("section.table", h(".stage", h("h2", t("Gelt Galore’s cards")), list), controls);
  const follower = following(node, (table) => table.editions.packs, reload);
  return {
    node,
    opened: follower.opened,
    update(table) {
      leftOut = table.packs_left_out;
      showSwitches();
      follower.update(table);
    },
  };
}

function packPanel(about, pack, languages, reload) {
  const total = Object.values(pack.sizes).reduce((sum, size) => sum + size, 0);
  const help = [tn("{n} card", "{n} cards", total), pack.language && languageName(pack.language)].filter(Boolean).join(" · ");
  const setting = { name: `pack-${pack.name}`, label: titleOf(pack), default: true, help };
  const inPlay = settingRow(setting, (fields) => post("change", fields), t("Play with {pack}", { pack: titleOf(pack) }));
  inPlay.node.classList.add("tight", "pack");
  const node = h("article.panel.spaced",
    inPlay.node,
    deckSizes(about, pack.sizes),
    h(".pair",
      button("plain.small", t("Print"), () => printSheet(about, pack, languages)),
      button("plain.small", pack.name === BUILTIN ? t("Browse") : t("Edit"), () => cardsSheet(about, pack, reload))));
  return { node, update: inPlay.update };
}

function cardsSheet(about, pack, reloadPacks) {
  const own = pack.name !== BUILTIN;
  const open = sheet(titleOf(pack), { closed: own ? reloadPacks : undefined });
  const search = h("input", { type: "search", dir: "auto", placeholder: t("Search"), "aria-label": t("Search the cards") });
  const list = h(".list.tall", loading());
  const language = languageChoice(about, pack.language);
  let total, typing, edition;

  async function load(start, count) {
    try {
      const found = await post("cards", { pack: pack.name, search: search.value, start, count });
      total = found.total;
      return { items: found.cards, more: found.more };
    } catch (error) {
      if (error.status !== 410) throw error;
      open.close(); // a pack goes with its last card
      return { items: [] };
    }
  }

  const edit = (card) => editCard(about, { pack: pack.name, rounds: pack.rounds, card, saved: cards.reload, removed: cards.reload });
  const draw = (found) => found.length
    ? found.map((card) => cardSummary(about, card, own && (() => edit(card))))
    : h("p.loading", t("No card has those words."));
  const cards = pagedList(list, load, draw);
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(cards.restart, TYPING);
  };

  let stated = language.value;
  language.onchange = async () => {
    const chosen = language.value;
    if (await attempt(() => post("pack-language", { pack: pack.name, language: chosen }))) stated = chosen;
    language.value = stated;
  };

  const remove = () => areYouSure(t("Remove this pack?"), t("All of its cards go with it."), t("Remove the pack"), async () => {
    await post("remove-pack", { pack: pack.name, total });
    open.close();
  });
  open.show(
    [own && field(t("Language of the cards"), language), search, list],
    own && [button("plain", t("Remove"), remove), button("gold", t("Add"), () => edit())]);
  open.follow(({ editions }) => {
    if (edition !== editions.packs) cards.reload();
    edition = editions.packs;
  });
}

function printSheet(about, pack, languages) {
  const open = sheet(t("Print {pack}", { pack: titleOf(pack) }));
  const onLetter = /-(US|CA|MX)$/.test(navigator.language);
  const paper = select([["a4", "A4"], ["letter", t("US Letter")]], onLetter ? "letter" : "a4");
  const deck = select([["", t("All decks")], ...Object.keys(pack.sizes).map((key) => [key, about.decks[key]])], "");
  const backs = select([["", t("A place for an NFC sticker")], ["codes", t("A QR code for a scanner")]], "");
  const usual = languages.includes(about.wording.code) ? about.wording.code : "en";
  const language = select(languages.map((code) => [code, languageName(code)]), usual);
  async function make() {
    const choices = { paper: paper.value, deck: deck.value, codes: Boolean(backs.value), language: language.value };
    const made = await post("print", { pack: pack.name, ...choices });
    offerDownload(open, made.file, [
      h("h3", tn("{n} card", "{n} cards", made.count)),
      h("p", t("Print at 100% on both sides, flipping on the long edge. Cut between the marks.")),
      h("ul.messages", made.messages.map((message) => h("li", message))),
    ]);
  }
  open.show([
    field(t("Paper"), paper), field(t("Deck"), deck), field(t("On the back"), backs),
    pack.name === BUILTIN && languages.length > 1 && field(t("Language of the cards"), language),
  ], button("gold", t("Make the PDF"), make));
}
