// A player's phone: say who you are, and then it is your pad. What is yours alone appears above it.

import { art, empty, fill, h, redrawing, words } from "./dom.js";
import { t } from "./language.js";
import { Refusal, post } from "./link.js";
import { take } from "./menu.js";
import { pad } from "./pad.js";
import { seatRow } from "./seats.js";
import { advise, sheet } from "./sheets.js";
import { tablePage } from "./table.js";
import { attempt, button, toast } from "./widgets.js";

// Buttons appear where a moment ago there was a pad, perhaps under a drumming thumb.
const SETTLE = 500;

export function guestPage(about) {
  const asHost = () => about.role === "guest" && hostButton();
  const table = tablePage({ ...about, role: "guest" });
  const name = h("input", {
    type: "text", dir: "auto", enterKeyHint: "go", autocomplete: "off", autocapitalize: "words",
    spellcheck: false, placeholder: t("Your name"), "aria-label": t("Your name"),
    onkeydown: (event) => void (event.key === "Enter" && !event.isComposing && attempt(joinByName)),
  });
  const naming = h(".naming", name, button("gold", t("Play"), joinByName));
  const people = h(".list");
  const joining = h("section.joining", naming, people);
  const badge = h("ul.panel.badge");
  const bar = h("fieldset.bar");
  const own = h("fieldset.own", table.node);
  const thePad = pad(() => mine === null && name.value.trim() && attempt(joinByName));
  const node = h("section.player", joining, badge, bar, own, thePad.node);
  let mine = null;
  let leaving = false;
  let row, latest;

  async function claim(who) {
    leaving = false;
    try {
      advise((await post("claim", who)).advice);
      name.value = "";
    } catch (error) {
      if (!(leaving && error instanceof Refusal)) throw error;
    }
  }

  function joinByName() {
    name.blur();
    return claim({ name: name.value });
  }

  async function leave() {
    leaving = true;
    await post("release");
  }

  const drawPeople = redrawing(people, ({ waiting, seated, known }) => {
    if (waiting) {
      const { name } = seated.find((each) => each.number === waiting.seat) ?? {};
      const what = waiting.hold ? t("Ask {name} to hold their pad!", { name }) : t("Now press your pad!");
      const namesake = waiting.hold && t("Somebody else with your name? Cancel, and add an initial.");
      return [empty(`pad-down${waiting.seat}`, what, t("You have 20 seconds."), namesake), button("plain", t("Cancel"), leave)];
    }
    const group = (title, buttons) => buttons.length > 0 && [h("h3", title), h(".players", buttons)];
    const choice = (picture, label, who) => button("plain", [art(picture), words("span", label)], () => claim(who));
    return [
      group(t("Or pick yourself"), known.map((each) => choice(each.picture, each.name, { name: each.plain_name }))),
      group(t("Already seated, or in a team?"), seated.map((each) => choice(`seat${each.number}`, each.name, { seat: each.number }))),
      asHost(),
    ];
  });

  const drawBar = redrawing(bar, ({ playing, only }) => [
    only && button("gold.small", only.label, () => take(latest.state, ["scene", only.key], bar)),
    playing && button("plain.small", t("Pause"), () => take(latest.state, ["game", "pause"], bar)),
  ]);

  function showOwn(shown) {
    if (shown && own.hidden) {
      own.disabled = true;
      setTimeout(() => (own.disabled = false), SETTLE);
    }
    own.hidden = !shown;
  }

  function update(newest) {
    latest = newest;
    if (node.hidden) return;
    const seat = newest.seats.find((each) => each.number === newest.mine);
    if (!seat && mine !== null && !leaving) toast(t("That seat is no longer this phone’s."), "bad");
    if (seat && seat.number !== mine) {
      row = seatRow({ ...about, role: "guest" }, seat.number, button("plain", t("Not me"), leave), asHost());
      fill(badge, row.node);
    }
    mine = newest.mine;
    row?.update(seat);
    joining.hidden = Boolean(seat);
    thePad.node.hidden = naming.hidden = Boolean(newest.claim);
    badge.hidden = !seat || newest.playing;
    const seated = newest.seats.filter((each) => !each.bot).map(({ number, name }) => ({ number, name }));
    drawPeople({ waiting: newest.claim, seated, known: newest.known });

    // The host's phone is told more, but here it is a player like any other.
    const { scene } = newest.offers;
    const menu = scene?.seats.includes(mine) && scene.gesture === "choose" ? inOwnWords(scene, newest) : undefined;
    const only = menu?.options[0].key === "enter" && menu.options[0];
    const secret = newest.secret?.judge === mine ? newest.secret : null;
    drawBar({ playing: Boolean(seat) && newest.playing, only });
    showOwn(Boolean((menu && !only) || secret?.answer || newest.private));
    if (seat) table.update({ ...newest, secret, warnings: [], offers: { scene: only ? undefined : menu } });
    thePad.update(newest);
  }

  return { node, update, opened: () => latest && update(latest) };
}

/** A card's choices, in this guest's language if the card comes with that. */
function inOwnWords(menu, { game, language }) {
  const { choices, own } = game?.card ?? {};
  if (own?.language !== language) return menu;
  const worded = (option) => ({ ...option, label: own.choices[choices.indexOf(option.label)] ?? option.label });
  return { ...menu, options: menu.options.map(worded) };
}

/** The number tells the pads which phone is asking. */
const hostButton = () => button("plain.small", t("I am the host"), async () => {
  const number = 100 + Math.floor(Math.random() * 900);
  const open = sheet(t("I am the host"));
  open.show(empty("hand", t("This is phone {number}", { number }), t("If the TV shows that number, choose Yes there, with a key or a real button.")));
  try {
    location.replace(`../${(await post("host", { number })).key}/`);
  } finally {
    open.close();
  }
});
