// A game's turn, from its screen's `for_phones`: the scores, or the card with its secret answer.

import { art, h, words } from "./dom.js";
import { t } from "./language.js";
import { NOT_PLAYING } from "./me.js";
import { button } from "./widgets.js";

export function gameStage(about, table, cover) {
  const { caption, token, round, rounds, turn, addressed, scores, card, race } = table.game;
  const name = (number) => table.seats.find((seat) => seat.number === number)?.name ?? about.colours[number];
  const tokens = Array.from({ length: token ? rounds : 0 }, (_, n) => h(n < round ? "span.played" : "span", art(token)));
  return [
    caption && h(".progress", h("span", caption), h(".rounds", { dir: "rtl" }, tokens)),
    h("h2.headline", addressed !== null && art(`seat${addressed}`), h("span", table.headline)),
    race && h("ol.panel.scores", race.map(({ seat, gap }) =>
      h("li.row", art(`seat${seat}`), h("b.grow", h("bdi", name(seat))), h("b", gap)))),
    card ? cardFace(about, card, table, cover) : h("ul.panel.scores", scores.map(({ seat, score, absent }) =>
      h(seat === turn ? "li.row.turn" : "li.row", art(`seat${seat}`),
        h(".grow", h("b", h("bdi", name(seat))), h("small", absent)), h("b", score)))),
  ];
}

function cardFace(about, card, table, cover) {
  const unread = card.wanted ? t("Lay a card of this deck on the reader.") : t("Read it from the real card.");
  const choice = (text, n) =>
    h(n === card.picked ? "li.picked" : "li", card.pictures[n] && art(card.pictures[n]), words("span", text));
  const isDeck = Object.hasOwn(about.decks, card.deck);
  return h(isDeck ? `article.card.${card.deck}` : "article.card",
    h("header", isDeck ? [h("i.emblem"), about.decks[card.deck]] : words("span", card.deck)),
    h(".asked",
      words("p.question", card.text || unread),
      (card.picture || card.sound) && h(".media",
        card.picture && h("img", { src: `media/${card.picture}`, alt: t("Picture") }),
        card.sound && player(card.sound)),
      card.own && words("p.question.own", card.own.text),
      card.choices.length > 0 && h("ul.choices", card.choices.map(choice))),
    card.reward && h("p.reward", card.reward),
    card.answer ? answer(".answer", t("Answer"), card) : secretAnswer(table, cover));
}

let audio;

/** The same element for the same sound, so that it plays on when the card is drawn again. */
function player(id) {
  if (!audio?.src.endsWith(id)) audio = h("audio", { src: `media/${id}`, controls: true, preload: "none" });
  return audio;
}

function secretAnswer({ secret, withheld, covered }, cover) {
  if (withheld) return h(".answer", h("small", t("Somebody else may still answer, so no phone has the answer yet.")));
  if (!secret?.answer) return null;
  if (!covered) return answer(".answer.secret", t("Secret answer"), secret);
  const inDoubt = covered === "in doubt";
  const sayWho = secret.judge === NOT_PLAYING
    ? button("plain.small", t("I am not playing"), cover.notPlaying)
    : button("plain.small", t("Say who I am"), cover.askWho);
  return h(".answer.secret.covered",
    h("small", inDoubt ? t("The answer is covered, in case this is your turn.") : t("It is your turn, so the answer is covered.")),
    h(".pair", inDoubt && sayWho, button("plain.small", t("Show it"), cover.peek)));
}

const answer = (kind, title, { answer, fact, own }) =>
  h(kind, h("small", title), words("strong", answer), own && own.answer !== answer && words("strong", own.answer),
    fact && words("p", fact), own?.fact && words("p", own.fact));
