// The season, the hall of fame, and past games.

import { art, empty, fill, h } from "./dom.js";
import { locale, t, tn } from "./language.js";
import { post } from "./link.js";
import { menuSheet } from "./menu.js";
import { button, following, loading, pagedList, toast } from "./widgets.js";

// The table tells of a change a moment before the store has it.
const TIME_TO_STORE = 1000;

export function gamesPage(about) {
  const fame = h(".list");
  const games = h(".list", loading());

  async function load(start) {
    const { season, boards, games: items, more } = await post("history", { start });
    fill(fame, season.rows.length > 0 && standings(season), boards.length > 0 && [h("h2", t("Hall of fame")), boards.map(board)]);
    return { items, more };
  }

  const draw = (all) => all.length
    ? [h("h2", t("Past games")), all.map((game) => played(about, game))]
    : empty("trophy", t("No games yet"), t("Winners and records will stand here."));

  const node = h("section", fame, games);
  const list = pagedList(games, load, draw);
  const edition = (table) => [table.editions, table.people];
  return { node, ...following(node, edition, list.reload, TIME_TO_STORE) };
}

const named = (name) => h("b.grow", h("bdi", name));

function standings({ nights, games, rows }) {
  return [
    h("h2", t("The season so far")),
    h(".panel",
      h("small", [tn("{n} night", "{n} nights", nights), tn("{n} game", "{n} games", games)].join(" · ")),
      h("ol", rows.map((row) => h("li.row.tight",
        h("span.place", row.place), art(row.picture),
        h(".grow", named(row.name), h("small", tn("{n} win", "{n} wins", row.wins))),
        h("span", tn("{n} point", "{n} points", row.points)))))),
    button("gold", [art("crown"), t("Crown the champion")], () => askToCrown(games)),
  ];
}

const askToCrown = (games) => menuSheet(["season", `crown-${games}`], () => toast(t("The season is over. Look at the TV!")));

function board({ title, rows }) {
  return h(".panel", h("h3", title), h("ol", rows.map((row, place) =>
    h("li.row.tight", place ? h("span.icon", place + 1) : art("trophy"), named(row.label), h("span", row.value)))));
}

function played(about, game) {
  const player = (name, n) => h("li.row.tight",
    game.winners.includes(name) ? Object.assign(art("crown"), { alt: t("Winner") }) : h("span.icon"),
    h(".grow", named(name), game.members[n]?.length > 0 && h("small", h("bdi", game.members[n].join(", ")))),
    h("span", game.scores[n]));
  const started = new Date(game.started * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
  const when = [started, game.end].filter(Boolean).join(" · ");
  return h("article.panel", h("h3", about.games[game.game] ?? game.game), h("small", when), h("ul", game.players.map(player)));
}
