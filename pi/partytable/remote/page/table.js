// The game as it stands, and the buttons that decide.

import { art, empty, h, redrawing, words } from "./dom.js";
import { geltStage } from "./gelt.js";
import { t } from "./language.js";
import { post } from "./link.js";
import { askWhoIAm, hostsSeat } from "./me.js";
import { hostsMenu } from "./menu.js";
import { sheet } from "./sheets.js";
import { button } from "./widgets.js";

// The page redraws faster than a thumb lifts. Without a rest, the second half of a double tap
// would land on fresh buttons and name the fresh state.
const REST = 600;

export function tablePage(about) {
  const stage = h(".stage");
  const menu = h("fieldset.menu");
  const controls = h("fieldset.controls");
  const isHost = about.role === "host";
  let table;
  let peeked = null;

  async function decide(path, fields) {
    controls.disabled = menu.disabled = true;
    try {
      await post(path, { state: table.state, ...fields });
    } finally {
      setTimeout(() => (controls.disabled = menu.disabled = false), REST);
    }
  }

  const cover = {
    peek() {
      peeked = table.state;
      update(table);
    },
    askWho: () => askWhoIAm(table.seats),
  };

  const drawStage = redrawing(stage, (shown) => [
    shown.warnings?.map((text) => h("p.warning", art("warning"), text)),
    shown.paused ? pause(shown) : shown.gelt ? geltStage(about, shown, cover) : shown.asked ? null : waiting(shown, isHost),
  ]);

  const drawMenu = redrawing(menu, (shown) => shown && hostsMenu(shown, (key) => decide("tell", { key })));

  const drawControls = redrawing(controls, ({ judging, judged, playing, paused, undo }) => {
    const judge = (right) => () => decide("judge", { right });
    const steer = (move) => () => decide("steer", { move });
    return [
      judging && judged && h("p.note", t("Was {name} right?", { name: judged })),
      judging && h(".pair.verdict",
        button("wrong", [art("cross"), t("Wrong")], judge(false)),
        button("green", [art("tick"), t("Right")], judge(true))),
      undo && h("p.note", undo),
      isHost && (playing || paused || undo) && h(".pair",
        undo && button("plain", t("Undo"), steer("undo")),
        playing && button("plain", t("Pause or undo"), steer("pause")),
        paused && button("gold", t("Carry on"), steer("resume"))),
    ];
  });

  function update(newest) {
    if (newest.secret?.judging && !table?.secret?.judging && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(80);
    }
    table = newest;
    const { gelt, seats, absent, secret, withheld, headline, addressed, results, playing, paused, warnings, undo } = table;
    const me = isHost ? hostsSeat(seats) : table.mine;
    const covered = peeked !== table.state && (me === null ? "in doubt" : gelt?.turn === me);
    const helped = Object.entries(table.corrections ?? {}).filter(([, ways]) => ways.length > 0).map(([seat]) => Number(seat));
    drawStage({ gelt, seats, absent, secret, withheld, headline, addressed, results, playing, paused, warnings, covered, helped, asked: Boolean(table.menu) });
    drawMenu(table.menu);
    const judged = gelt?.doubter != null && seats.find((seat) => seat.number === secret?.about)?.name;
    drawControls({ judging: Boolean(secret?.judging), judged, playing, paused, undo });
  }

  return { node: h("section.table.game", stage, menu, controls), update };
}

function waiting(table, isHost) {
  if (table.playing) return empty("g3", t("Eyes on the TV!"), t("A phone cannot slap."));
  const advice = isHost
    ? t("Start a game at the pads. Answers appear here.")
    : t("When it is your turn to judge, the answer appears here.");
  return [
    table.results ? empty("trophy", table.headline) : empty("dreidel-gimmel", table.headline || t("Ready when you are"), advice),
    h("ul.chips", table.seats.map((seat) => h("li", art(`seat${seat.number}`), words("span", seat.name)))),
  ];
}

function pause({ seats, helped }) {
  if (helped.length === 0) return empty("hand", t("Paused"));
  const player = (seat) => button("plain", [art(seat.picture), words("span", seat.name)], () => correctionsSheet(seat));
  return [
    h("h2", t("Paused")),
    h("p.hint", t("Tap a player to put something right, or to let them step out.")),
    h(".players", seats.filter((seat) => helped.includes(seat.number)).map(player)),
  ];
}

function correctionsSheet(seat) {
  const open = sheet(seat.name);
  const list = h("fieldset.ways");
  let moves;
  async function correct(key) {
    list.disabled = true;
    try {
      await post("correct", { moves, seat: seat.number, key });
    } finally {
      setTimeout(() => (list.disabled = false), REST);
    }
  }
  const draw = redrawing(list, (ways) => ways.map(({ key, label, value }) =>
    button("plain.small", [label, value && words("small", value)], () => correct(key))));
  open.show(list, [], t("Done"));
  open.follow((table) => {
    moves = table.moves;
    if (table.corrections[seat.number]) draw(table.corrections[seat.number]);
    else open.close();
  });
}
