// An uploaded or pasted deck: what the importer made of it, before anything is stored.

import { PROMPTS, cardSummary, deckSizes, languageChoice } from "./cards.js";
import { partsList } from "./columns.js";
import { fill, h, words } from "./dom.js";
import { t, tn } from "./language.js";
import { Refusal, newestOnly, post, upload } from "./link.js";
import { keep, kept } from "./memory.js";
import { sheet } from "./sheets.js";
import { button, field, loading, select, toast } from "./widgets.js";

const DRAFT = "draft of pasted questions";
const TYPING = 600;

export function pasteQuestions(about, imported) {
  const text = h("textarea", { dir: "auto", rows: 6, value: kept(DRAFT) ?? "" });
  const forget = () => keep(DRAFT, null);
  let sent, file, typing;
  const review = reviewSheet(about, {
    title: t("Paste questions"),
    packName: t("Pasted questions"),
    editor: field(t("Each question with its answer, or cells copied from a spreadsheet"), text),
    options: { encoding: "utf-8" },
    isText: true,
    isEmpty: () => !text.value.trim(),
    showLine: (line) => selectLine(text, line),
    async file() {
      const typed = text.value;
      if (typed !== sent) file = await upload("deck", new File([typed], "pasted"), about.largest.deck);
      sent = typed;
      return file;
    },
    unsaved: () => Boolean(text.value.trim()),
    discarded: forget,
    imported() {
      forget();
      imported();
    },
  });
  text.oninput = () => {
    keep(DRAFT, text.value);
    review.outdate();
    clearTimeout(typing);
    typing = setTimeout(review.examine, TYPING);
  };
}

function selectLine(text, line) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  text.focus();
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  text.scrollTop = (text.scrollHeight * (line - 2)) / lines.length;
}

/** The box reads a quiz's pictures and sounds from one zip with it, which few phones can make. */
async function uploadTogether(files, largest) {
  if (files.length === 1) return upload("deck", files[0], largest);
  let into = "";
  for (const each of files) into = (await post("zip", { file: await upload("deck", each, largest), into })).file;
  return into;
}

export async function importDeck(about, files, imported) {
  const file = await uploadTogether(files, about.largest.deck);
  const chosen = files.find(({ type }) => !/^(image|audio|video)\//.test(type)) ?? files[0];
  const packName = [...chosen.name.replace(/\.\w+$/, "")].slice(0, about.longest_pack_name).join("");
  const isText = chosen.type.startsWith("text/") || /\.(txt|csv|tsv|md)$/i.test(chosen.name);
  reviewSheet(about, { title: chosen.name, packName, isText, options: {}, file: () => file, imported });
}

/** `source.file()` gives the name under which the box has the newest text. */
function reviewSheet(about, source) {
  let options = source.options;
  let examined, newest;
  let named = false;
  const ask = newestOnly();
  const open = sheet(source.title, {
    unsaved: source.unsaved ?? (() => options !== source.options || named),
    discarded: source.discarded,
  });
  const pack = h("input", { dir: "auto", value: source.packName, oninput: () => (named = true) });
  const trivia = Object.entries(about.decks).filter(([key]) => key !== PROMPTS);
  const deck = select([["", t("Deal them evenly")], ...trivia], "");
  const language = languageChoice(about);
  const separator = h("input", { dir: "auto", autocapitalize: "off", spellcheck: false });
  const [verdict, firstCard, sample] = [h(".list", loading()), h(".pinned"), h(".list")];
  const actions = h("fieldset.pair");
  const otherModes = h("fieldset.list");
  const parts = partsList(readAs);
  const separating = field(t("What stands between a question and its answer?"), separator);
  const reset = button("plain.small", t("Start again"), () => {
    separator.value = "";
    options = source.options;
    parts.forget();
    return examine();
  });
  const byLines = button("plain.small", t("Read it line by line instead"), () => readAs({ separator: "\n", columns: null }));
  const help = h("details.help", h("summary", t("Say what each part is")), h(".list", firstCard, parts.node, byLines, separating, reset));
  const naming = h(".list", field(t("Pack"), pack), field(t("Cards that name no deck"), deck), field(t("Language of the cards"), language));

  function readAs(more) {
    options = { ...options, ...more };
    return examine();
  }

  async function store(mode, { version }) {
    let result;
    try {
      result = await post("import", { ...examined, mode, version });
    } catch (error) {
      if (error.status === 409) examine(); // the packs have changed, and so has what would happen to them
      throw error;
    }
    open.close();
    const { added, changed, pack } = result;
    toast(added && !changed
      ? tn("Added {n} card to {pack}.", "Added {n} cards to {pack}.", added, { pack })
      : t("The cards are updated."));
    source.imported();
  }

  function markStale(isStale) {
    actions.disabled = otherModes.disabled = isStale;
    for (const node of [verdict, firstCard, sample]) node.classList.toggle("stale", isStale);
  }

  /** What is shown no longer holds, and nor does an answer that is on its way. */
  function outdate() {
    markStale(true);
    return (newest = {});
  }

  async function examine() {
    const mine = outdate();
    const asked = { options, pack: named ? pack.value : source.packName, guess_pack: !named, deck: deck.value, language: language.value };
    const look = async () => post("examine", Object.assign(asked, { file: await source.file() }));
    const found = source.isEmpty?.() ? {} : await ask(look).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { failure: error.message };
    });
    if (mine !== newest) return;
    const wasEdited = asked.file !== examined?.file && !found.failure;
    if (options.lines && wasEdited && !parts.startsAlike(found.sample, options.lines.length)) {
      parts.forget(); // other lines now stand where the examples were
      return readAs({ lines: null });
    }
    examined = { ...asked, pack: found.pack || asked.pack };
    markStale(false);
    show(found);
  }

  function show(found) {
    const { doubt, failure, plans, cards = [] } = found;
    if (found.pack && !named) pack.value = found.pack;
    fill(verdict,
      failure && h("ul.messages.bad", h("li", failure)),
      doubt && question(doubt, found.notes, readAs),
      plans && findings(about, found, source.showLine));
    fill(otherModes,
      plans?.add && button("plain.small", t("Keep both answers instead"), () => store("add", plans.add)),
      plans?.replace?.counts.removed > 0 && button("plain.small", t("Make the pack like this file…"), () =>
        confirmReplacing(about, plans.replace, found.pack, () => store("replace", plans.replace))));
    fill(actions,
      failure && button("gold", t("Try again"), examine),
      plans && importLabel(plans.merge) && button("gold", importLabel(plans.merge), () => store("merge", plans.merge)));
    naming.hidden = !plans && !(failure && named);
    if (failure) return;
    parts.update(found.sample);
    fill(firstCard, cards[0] && cardSummary(about, cards[0]));
    fill(sample, plans && [h("h3", t("The first cards")), cards.map((card) => cardSummary(about, card))]);
    reset.hidden = options === source.options;
    // The reader may have split the text in the wrong places, or found nowhere to split it.
    const mayNeedASeparator = Boolean(doubt) && (source.isText || doubt.kind === "separator");
    separating.hidden = !mayNeedASeparator && !separator.value;
    byLines.hidden = !source.isText || found.sample?.option !== "columns";
    help.hidden = !found.sample && separating.hidden && reset.hidden;
    help.open ||= doubt?.kind === "columns" || (Boolean(doubt) && found.sample?.option === "lines") || (mayNeedASeparator && !doubt.ways.length);
  }

  pack.onchange = deck.onchange = language.onchange = examine;
  separator.onchange = () => readAs({ separator: separator.value });
  naming.hidden = help.hidden = true;
  open.show([source.editor, verdict, otherModes, help, naming, sample], actions, t("Cancel"));
  examine();
  return { examine, outdate };
}

function importLabel({ counts, reorders }) {
  if (counts.changed && counts.added) return t("Correct and add");
  if (counts.changed) return tn("Correct {n} card", "Correct {n} cards", counts.changed);
  if (counts.added) return tn("Add {n} card", "Add {n} cards", counts.added);
  return reorders && t("Use this order");
}

function question({ sentence, ways }, notes, readAs) {
  return [
    h("ul.messages.bad", h("li", sentence), notes.shown.map(({ text }) => h("li", text))),
    ways.length > 0 && h("h3", t("Which of these is right?")),
    ways.map(({ label, options }) => button("plain.small.way", words("span", label), () => readAs(options))),
  ];
}

const notShown = (count) => count > 0 && h("small", tn("{n} more is not shown.", "{n} more are not shown.", count));

function findings(about, found, showLine) {
  const { left_out: leftOut, notes, repeats, kept: others, pack, plans: { merge } } = found;
  const note = ({ line, text }) => h("li", showLine ? h("button.line", { type: "button", onclick: () => showLine(line) }, text) : text);
  const round = ([name, size]) => h("li", words("span", name), h("b", size));
  const remarks = [
    found.advice,
    repeats > 0 && tn("{n} card is on the table already, or repeated.", "{n} cards are on the table already, or repeated.", repeats),
    others > 0 && tn("{pack} keeps its {n} other card.", "{pack} keeps its {n} other cards.", others, { pack }),
  ];
  return [
    changes(about, merge, pack),
    h("h3", tn("{n} new card", "{n} new cards", merge.counts.added)),
    found.rounds.length > 0 ? h("ul.sizes", found.rounds.map(round)) : merge.counts.added > 0 && deckSizes(about, found.sizes),
    h("ul.messages", notes.shown.map(note), remarks.filter(Boolean).map((remark) => h("li", remark))),
    notShown(notes.count - notes.shown.length),
    leftOut.count > 0 && [
      h("h3", t("Left out: {count}", { count: leftOut.count })),
      h("ul.messages.bad.left-out", leftOut.shown.map(note)),
      notShown(leftOut.count - leftOut.shown.length),
    ],
  ];
}

function changes(about, { counts, changed }, ownPack) {
  const change = ({ pack, old, new: now }) => h(".change",
    pack !== ownPack && h("small", t("In {pack}", { pack })),
    h("del", cardSummary(about, old)),
    h("ins", cardSummary(about, now)));
  return counts.changed > 0 && [
    h("h3", tn("It corrects {n} card", "It corrects {n} cards", counts.changed)),
    changed.map(change),
    notShown(counts.changed - changed.length),
  ];
}

function confirmReplacing(about, plan, pack, replace) {
  const open = sheet(t("Make the pack like this file?"));
  const { counts, removed } = plan;
  async function go() {
    try {
      await replace();
    } catch (error) {
      if (error.status === 409) open.close();
      throw error;
    }
    open.close();
  }
  open.show([
    h("h3", tn("{n} card is removed", "{n} cards are removed", counts.removed)),
    removed.map((card) => h("del", cardSummary(about, card))),
    notShown(counts.removed - removed.length),
    changes(about, plan, pack),
    counts.added > 0 && h("h3", tn("{n} new card", "{n} new cards", counts.added)),
  ], button("red", t("Update the pack"), go), t("Go back"));
}
