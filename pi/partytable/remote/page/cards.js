// A card in a list, and the form that writes one.

import { art, fill, h, words } from "./dom.js";
import { languageName, locale, t, tn } from "./language.js";
import { Refusal, post, upload } from "./link.js";
import { keep, kept } from "./memory.js";
import { advise, areYouSure, sheet } from "./sheets.js";
import { button, field, fileButton, select, toast } from "./widgets.js";

export const PROMPTS = "pot-o-gelt";
const USUAL_CHOICES = 4;
const MOST_CHOICES = 8;
const COMMON_LANGUAGES = "ar de en es fa fr he hi hu it ja ko nl pl pt ru sv tr uk yi zh".split(" ");

export const deckSizes = (about, sizes) =>
  h("ul.sizes", Object.entries(sizes).map(([deck, size]) =>
    h(`li.${deck}`, h("i.emblem"), h("span", about.decks[deck]), h("b", size))));

export function languageChoice(about, chosen) {
  const codes = new Set([...Object.keys(about.languages), ...COMMON_LANGUAGES, chosen].filter(Boolean));
  const named = [...codes].map((code) => [code, languageName(code)]).sort((a, b) => a[1].localeCompare(b[1], locale()));
  return select([["", t("Not stated")], ...named], chosen ?? "");
}

const isRight = (card, choice) => choice === card.answer || card.also_right.includes(choice);

export function cardSummary(about, card, onclick) {
  const wrong = card.choices.filter((choice) => !isRight(card, choice));
  const details = [
    card.round,
    card.points !== null && tn("{n} point", "{n} points", card.points),
    card.seconds && tn("{n} second", "{n} seconds", card.seconds),
    card.sound && `♪\u00a0${t("Sound")}`,
  ].filter(Boolean);
  return h(`${onclick ? "button" : "div"}.summary.${card.deck ?? "no-deck"}`, onclick ? { onclick } : {},
    card.deck && h("i.emblem", { role: "img", "aria-label": about.decks[card.deck] }),
    h("span.grow",
      details.length > 0 && h("small.details", details.map((detail, n) => [n > 0 && " · ", h("bdi", detail)])),
      words("span", card.text),
      words("b", [card.answer ?? card.reward, ...card.also_right].join(" / ")),
      wrong.length > 0 && words("small", wrong.join(" · ")),
      card.pictures.length > 0 && h("span", card.pictures.map((picture) => art(picture)))),
    card.picture && h("img.thumbnail", { src: card.thumbnail ?? `media/${card.picture}`, alt: t("Picture") }));
}

const box = (tag, value, more) => h(tag, { dir: "auto", value: value ?? "", ...more });

/** One answer that is said aloud, or choices of which any number are right. */
function answerFields(card) {
  const aloud = box("textarea", card.answer, { rows: 1 });
  const rows = h(".list");
  const spoken = h(".list", field(t("Answer"), aloud), button("plain.small", t("Give it choices"), giveChoices));
  const more = button("plain.small", t("Add a choice"), () => addRow("", false));
  const chosen = h(".list", h("small", t("Tick every right choice. An empty one is left out.")), rows, more);
  const choices = [];

  function addRow(text, checked) {
    const number = choices.length + 1;
    const right = h("input.tick", { type: "checkbox", checked, "aria-label": t("Choice {number} is right", { number }) });
    const typed = box("textarea", text, { rows: 1, "aria-label": t("Choice {number}", { number }) });
    choices.push({ right, typed });
    rows.append(h(".row.tight", right, typed));
    fit();
  }

  function giveChoices() {
    const place = Math.floor(Math.random() * USUAL_CHOICES); // a printed card keeps this order
    for (let n = 0; n < USUAL_CHOICES; n++) addRow(n === place ? aloud.value : "", n === place);
  }

  function fit() {
    chosen.hidden = !(spoken.hidden = choices.length > 0);
    more.hidden = choices.length >= MOST_CHOICES;
  }

  for (const choice of card.choices) addRow(choice, isRight(card, choice));
  fit();
  return {
    node: h("div", spoken, chosen),
    read() {
      if (choices.length === 0) return { answer: aloud.value, choices: [], also_right: [] };
      const filled = choices.filter(({ typed }) => typed.value.trim());
      const right = filled.filter((each) => each.right.checked).map(({ typed }) => typed.value.trim());
      const answer = right.includes(card.answer) ? card.answer : (right[0] ?? "");
      return { answer, choices: filled.map(({ typed }) => typed.value.trim()), also_right: right.filter((each) => each !== answer) };
    },
  };
}

/** The card's picture or sound, with buttons to add one or take it off. */
function mediaField(about, kind, id) {
  const node = h(".list.media");
  function set(newest) {
    id = newest;
    draw();
    node.dispatchEvent(new Event("input", { bubbles: true }));
  }
  async function add(chosen) {
    const file = await upload("media", chosen, about.largest.media);
    set((await post("add-media", { file, kind })).id);
  }
  function chooser(label, attributes) {
    const choose = fileButton("plain.small", label, add);
    const input = choose.querySelector("input");
    for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
    input.oninput = (event) => event.stopPropagation(); // the form has not changed yet
    return choose;
  }
  const remover = (label) => button("plain.small", label, () => set(null));
  const picture = () => id
    ? [h("img", { src: `media/${id}`, alt: t("Picture") }), remover(t("Take the picture off"))]
    : h(".pair", chooser(t("Take a photo"), { accept: "image/*", capture: "environment" }), chooser(t("Add a picture"), { accept: "image/*" }));
  // An iPhone greys out sound files unless their extensions are named.
  const sound = () => id
    ? [h("audio", { src: `media/${id}`, controls: true }), remover(t("Take the sound off"))]
    : chooser(t("Add a sound"), { accept: "audio/*,video/*,.mp3,.m4a,.wav,.ogg,.flac" });
  const draw = () => fill(node, kind === "picture" ? picture() : sound());
  draw();
  return { node, read: () => id ?? null };
}

/** What a quiz needs to know. `rounds` are the pack's, to choose from. */
function quizFields(card, rounds) {
  const round = box("input", card.round);
  round.setAttribute("list", "rounds");
  const known = h("datalist", { id: "rounds" }, rounds.map((value) => h("option", { value })));
  const number = (value) => h("input", { type: "number", inputMode: "numeric", value: value ?? "" });
  const [points, seconds] = [number(card.points), number(card.seconds)];
  const valueOf = (input) => (input.value === "" ? null : Number(input.value));
  return {
    node: h(".list", field(t("Round"), round), known, h(".pair", field(t("Points"), points), field(t("Seconds"), seconds))),
    read: () => ({ round: round.value, points: valueOf(points), seconds: valueOf(seconds) }),
  };
}

/** `read` gives the fields of a card, from which this form can be made again. */
function cardForm(about, card, rounds) {
  const deck = select(Object.entries(about.decks), card.deck);
  const text = box("textarea", card.text, { rows: 3 });
  const answers = answerFields(card);
  const fact = box("textarea", card.fact, { rows: 2 });
  const quiz = quizFields(card, rounds);
  const [picture, sound] = ["picture", "sound"].map((kind) => mediaField(about, kind, card[kind]));
  const rewards = { treat: t("Treats"), pick: t("Pick a Perk"), swap: t("A swap"), nothing: t("Just for fun"), "": t("The table decides") };
  const reward = select(Object.entries(rewards), card.effect?.reward ?? (card.deck === PROMPTS ? "" : "treat"));
  const who = select(Object.entries(about.who), card.effect?.who ?? "spinner");
  const count = h("input", { type: "number", min: 1, max: about.most_treats, value: card.effect?.count ?? 1 });

  const trivia = h(".list", answers.node, field(t("A fact to go with it"), fact));
  const [howMany, forWhom] = [field(t("How many"), count), field(t("Who gets it"), who)];
  const prompt = h(".list", field(t("What it pays"), reward), howMany, forWhom);
  function fit() {
    prompt.hidden = !(trivia.hidden = deck.value === PROMPTS);
    quiz.node.hidden = trivia.hidden;
    howMany.hidden = reward.value !== "treat";
    forWhom.hidden = ["", "nothing"].includes(reward.value);
  }
  deck.onchange = reward.onchange = fit;
  fit();

  function read() {
    const rest = deck.value === PROMPTS
      ? { effect: { reward: reward.value, who: who.value, count: Number(count.value) }, choices: [], also_right: [] }
      : answers.read();
    return { deck: deck.value, text: text.value, fact: fact.value, picture: picture.read(), sound: sound.read(), ...quiz.read(), ...rest };
  }
  const asked = field(t("Question or challenge"), text);
  return { node: h(".list", field(t("Deck"), deck), asked, trivia, prompt, picture.node, sound.node, quiz.node), read };
}

/** Without a `card`, writes a new one; without a `pack`, asks for that too. */
export function editCard(about, { pack, rounds = [], card, saved, removed }) {
  // A draft outlasts a reload and a restart.
  const draftName = `draft ${card?.version ?? "of a new card"}`;
  const forget = () => keep(draftName, null);
  const open = sheet(card ? t("Edit the card") : t("A new card"), { unsaved: () => kept(draftName) !== null, discarded: forget });
  const form = cardForm(about, kept(draftName) ?? card ?? { deck: "latke-lore", choices: [], also_right: [] }, rounds);
  form.node.oninput = () => keep(draftName, form.read());
  const packName = box("input", pack ?? kept("last-pack") ?? t("Our cards"));
  const conflict = h(".list", { role: "alert" });
  let version = card?.version;

  /** Shows what somebody else has done to the card. The next try then goes through. */
  async function overtaken() {
    const now = await post("cards", { pack, id: card.id }).then(({ cards }) => cards[0], (error) => {
      if (error.status !== 410) throw error;
    });
    if (now?.version === version) return false;
    version = now?.version;
    const said = now
      ? t("Somebody has changed this card, as shown below. Save again to replace it with yours.")
      : t("Somebody has removed this card. Save again to put yours back.");
    fill(conflict, h("p.reward", said), now && cardSummary(about, now));
    conflict.scrollIntoView();
    return true;
  }

  async function send(path, fields, then) {
    let answer;
    try {
      answer = await post(path, { pack: pack ?? packName.value, version, ...fields });
    } catch (error) {
      if (error instanceof Refusal && version && [409, 410].includes(error.status) && (await overtaken())) return;
      throw error;
    }
    forget();
    open.close();
    then(answer);
  }

  function save() {
    if (form.node.querySelector(".media .busy")) throw new Refusal(t("One moment…"));
    const { effect, ...fields } = form.read();
    return send("save-card", { ...fields, ...effect }, (answer) => {
      keep("last-pack", answer.pack);
      toast(t("The card is saved."));
      advise(answer.advice);
      saved();
    });
  }

  const remove = () => areYouSure(t("Remove this card?"), t("That cannot be undone."), t("Remove the card"), () =>
    version ? send("remove-card", {}, removed) : open.close());

  open.show(
    [conflict, !pack && field(t("Pack"), packName), form.node],
    [card && button("plain", t("Remove"), remove), button("gold", t("Save"), save)],
    t("Cancel"));
}
