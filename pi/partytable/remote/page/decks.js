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
const ships = (pack) => pack.name === BUILTIN || Boolean(pack.game);

function titleOf(about, pack) {
  if (pack.game) return t("The cards of {game}", { game: about.games[pack.game] });
  return pack.name === BUILTIN ? t("Built-in cards") : pack.name;
}

export function decksPage(about) {
  const list = h(".list", loading());
  const gaps = h(".list");
  let packs = [];
  let panels = [];
  let leftOut = {};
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
    for (const panel of panels) panel.update(leftOut);
    // A game with cards of its own does not draw from the decks.
    const dealers = about.card_games.filter((game) => !packs.some((pack) => pack.game === game));
    const lacks = (game, deck) => !packs.some((pack) => pack.sizes[deck] && !leftOut[game]?.includes(pack.name));
    drawGaps(Object.keys(about.decks).filter((deck) => packs.length > 0 && dealers.some((game) => lacks(game, deck))));
  }

  const reload = () => attempt(async () => {
    const found = await ask(() => post("packs"));
    if (!found) return;
    packs = found.packs;
    drawPacks(found);
    showSwitches();
  });

  const hint = h("p.note", t("Choose a quiz together with its pictures and sounds."));
  const controls = h(".controls", hint, h(".pair",
    button("plain.small", t("Write a card"), () => editCard(about, { saved: reload })),
    button("plain.small", t("Paste questions"), () => pasteQuestions(about, reload)),
    fileButton("gold.small", t("Upload a deck"), (...files) => importDeck(about, files, reload), true)));
  const node = h("section.table", h(".stage", h("h2", t("Packs of cards")), list), controls);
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

/** With one game that uses cards, the pack's own row is its switch. With more, each game has one. */
function packPanel(about, pack, languages, reload) {
  const title = titleOf(about, pack);
  const help = [tn("{n} card", "{n} cards", pack.total), pack.language && languageName(pack.language)].filter(Boolean).join(" · ");
  const games = pack.game ? [pack.game] : about.card_games;
  const single = games.length === 1;
  const switches = games.map((game) => {
    const setting = { name: `${game}.pack-${pack.name}`, default: true, ...(single ? { label: title, help } : { label: about.games[game] }) };
    const spoken = single ? t("Play with {pack}", { pack: title }) : t("Play {game} with {pack}", { game: about.games[game], pack: title });
    const row = settingRow(setting, (fields) => post("change", fields), spoken);
    row.node.classList.add("tight");
    row.node.classList.toggle("pack", single);
    return row;
  });
  const node = h("article.panel.spaced",
    !single && h(".pack", h("b", h("bdi", title)), h("small", help)),
    switches.map((row) => row.node),
    !pack.game && deckSizes(about, pack.sizes),
    h(".pair",
      button("plain.small", t("Print"), () => printSheet(about, pack, languages)),
      button("plain.small", ships(pack) ? t("Browse") : t("Edit"), () => cardsSheet(about, pack, reload))));
  const update = (leftOut) => games.forEach((game, n) => switches[n].update(!leftOut[game]?.includes(pack.name)));
  return { node, update };
}

function cardsSheet(about, pack, reloadPacks) {
  const own = !ships(pack);
  const open = sheet(titleOf(about, pack), { closed: own ? reloadPacks : undefined });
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
  const open = sheet(t("Print {pack}", { pack: titleOf(about, pack) }));
  const onLetter = /-(US|CA|MX)$/.test(navigator.language);
  const paper = select([["a4", "A4"], ["letter", t("US Letter")]], onLetter ? "letter" : "a4");
  const deck = select([["", t("All decks")], ...Object.keys(pack.sizes).map((key) => [key, about.decks[key]])], "");
  const backs = select([["", t("A place for an NFC sticker")], ["codes", t("A QR code for a scanner")]], "");
  const usual = languages.includes(about.wording.code) ? about.wording.code : "en";
  const language = select(languages.map((code) => [code, languageName(code)]), usual);
  async function make() {
    const codes = Boolean(pack.game || backs.value); // a game's own cards take no stickers
    const choices = { paper: paper.value, deck: deck.value, codes, language: language.value };
    const made = await post("print", { pack: pack.name, ...choices });
    offerDownload(open, made.file, [
      h("h3", tn("{n} card", "{n} cards", made.count)),
      h("p", t("Print at 100% on both sides, flipping on the long edge. Cut between the marks.")),
      h("ul.messages", made.messages.map((message) => h("li", message))),
    ]);
  }
  open.show([
    field(t("Paper"), paper),
    !pack.game && [field(t("Deck"), deck), field(t("On the back"), backs)],
    ships(pack) && languages.length > 1 && field(t("Language of the cards"), language),
  ], button("gold", t("Make the PDF"), make));
}
