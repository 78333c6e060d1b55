// The game as it stands, and the buttons that decide.

import { art, empty, h, redrawing, words } from "./dom.js";
import { t } from "./language.js";
import { NOT_PLAYING, askWhoIAm, hostsSeat, thisIsMe } from "./me.js";
import { isVerdict, menuSheet, optionButtons, take } from "./menu.js";
import { gameStage } from "./stage.js";
import { button } from "./widgets.js";

export function tablePage(about) {
  const stage = h(".stage");
  const menu = h("fieldset.menu");
  const controls = h("fieldset.controls");
  const isHost = about.role === "host";
  const own = h(".controls.private");
  let table;
  let peeked = null;

  const choose = (root) => ({ key }) => take(table.state, [root, key], menu, controls);

  const cover = {
    peek() {
      peeked = table.state;
      update(table);
    },
    askWho: () => askWhoIAm(table.seats),
    notPlaying: () => thisIsMe(null, table.seats),
  };

  const drawStage = redrawing(stage, (shown) => [
    shown.warnings?.map((text) => h("p.warning", art("warning"), text)),
    shown.game ? gameStage(about, shown, cover) : waiting(shown),
  ]);

  const drawMenu = redrawing(menu, ({ scene, title, lines, correct, play }) => scene && [
    title && h("h2", title),
    lines.map((line) => h("p", line)),
    correct && [
      h("p.hint", t("Tap a player to put something right, or to let them step out.")),
      optionButtons(correct, ({ key }) => menuSheet(["correct", key])),
    ],
    optionButtons(scene, choose("scene")),
    play && [h("h3", t("Start a game")), optionButtons(play, ({ key }) => menuSheet(["play", key]))],
  ]);

  const drawControls = redrawing(controls, ({ scene, game }) => {
    const undo = game.find(({ key }) => key === "undo");
    return [
      scene && [scene.title && h("p.note", scene.title), optionButtons(scene, choose("scene"))],
      undo && h("p.note", undo.help),
      game.length > 0 && h(".pair", game.map((option) =>
        button(option.key === "resume" ? "gold" : "plain", option.label, () => choose("game")(option))).reverse()),
    ];
  });

  const drawPrivate = redrawing(own, (menu) => {
    if (!menu) return null;
    const buttons = optionButtons(menu, ({ key }) => take(table.state, ["private", key]));
    buttons.querySelectorAll("button").forEach((node, n) => node.setAttribute("aria-pressed", n === menu.picked));
    return [menu.title && h("p.note", menu.title), buttons];
  });

  /** Beside a game's own stage, the scene's choices go under the thumb. Otherwise they fill the page. */
  function drawOffers({ offers, headline, lines }, staged) {
    const game = offers.game?.options ?? [];
    const atThePauseMenu = offers.scene?.options.some(({ key }) => key === "resume");
    const correct = atThePauseMenu && offers.correct;
    // Each thing is offered once: the TV's entry gives way to the phone's own.
    const elsewhere = [...game, ...(offers.play?.options ?? [])].map(({ key }) => key).concat(correct ? "players" : []);
    const scene = offers.scene && { ...offers.scene, options: offers.scene.options.filter(({ key }) => !elsewhere.includes(key)) };
    drawMenu({ scene: !staged && scene, title: scene?.title || headline, lines, correct, play: offers.play });
    drawControls({ scene: staged && scene, game });
  }

  function update(newest) {
    if (isVerdict(newest.offers.scene) && !isVerdict(table?.offers.scene) && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(80);
    }
    if (newest.headline !== table?.headline) menu.scrollTop = 0;
    table = newest;
    const { game, seats, secret, withheld, headline, results, playing, paused, warnings } = table;
    const me = table.mine ?? (isHost ? hostsSeat(seats) : null);
    const everyoneMayAnswer = secret?.judge === NOT_PLAYING && me !== NOT_PLAYING;
    const covered = peeked !== table.state && (me === null ? "in doubt" : game?.turn === me || everyoneMayAnswer);
    const { scene, scores } = table.offers;
    drawStage({ game, seats, secret, withheld, headline, results, playing, paused, warnings, covered, scores, asked: Boolean(scene) });
    drawOffers(table, Boolean(game));
    drawPrivate(table.private);
  }

  return { node: h("section.table.game", stage, menu, own, controls), update };
}

function waiting({ seats, headline, results, playing, paused, scores, asked }) {
  const chips = h("ul.chips", seats.map((seat) => h("li", art(`seat${seat.number}`), words("span", seat.name))));
  if (asked) return !playing && !paused && chips;
  if (paused) return empty("hand", t("Paused"));
  if (scores) return h("ul.panel.scores", scores.options.map(({ seat, label, value }) =>
    h("li.row", art(`seat${seat}`), h("b.grow", h("bdi", label)), h("b", value))));
  if (playing) return empty("g3", t("Eyes on the TV!"));
  return [results ? empty("trophy", headline) : empty("dreidel-gimmel", headline || t("Ready when you are")), chips];
}
