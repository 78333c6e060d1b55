// A guest's phone: claim a seat, name it, and judge when it is that seat's turn to.

import { art, empty, fill, h, redrawing, words } from "./dom.js";
import { t } from "./language.js";
import { Refusal, post, refresh } from "./link.js";
import { remember, remembered } from "./memory.js";
import { seatRow } from "./seats.js";
import { sheet } from "./sheets.js";
import { tablePage } from "./table.js";
import { button, toast } from "./widgets.js";

export function guestPage(about) {
  const table = tablePage(about);
  const claiming = h("section");
  const badge = h("ul.panel.badge");
  const seated = h("section.table", { hidden: true }, badge, table.node);
  let mine = null;
  let leaving = false;
  let row;

  if (!remembered("ticket")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    remember("ticket", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }

  async function claim(seat) {
    leaving = false;
    try {
      await post("claim", { seat, ticket: remembered("ticket") });
    } catch (error) {
      if (!(leaving && error instanceof Refusal)) throw error;
    }
  }

  async function leave() {
    leaving = true;
    await post("release");
    refresh();
  }

  const drawClaiming = redrawing(claiming, ({ waiting, guests, playing }) => {
    if (waiting) {
      const what = waiting.hold ? t("Now hold your pad!") : t("Now press your pad!");
      const why = waiting.hold && t("Another phone has that seat, and will lose it.");
      return [empty(`pad-down${waiting.seat}`, what, why, t("You have 20 seconds.")), button("plain", t("Cancel"), leave)];
    }
    const advice = playing
      ? t("A game is running. Claim your seat in a pause, or between games.")
      : t("Not in the list? Slap a free pad first.");
    const choice = ({ number, name }) =>
      Object.assign(button("plain", [art(`seat${number}`), words("span", name)], () => claim(number)), { disabled: playing });
    return [empty(guests.length < 5 && "pad-up", t("Which seat is yours?"), advice), h(".players", guests.map(choice)), hostButton()];
  });

  return {
    node: h("section.table", claiming, seated),
    update(newest) {
      const seat = newest.seats.find((each) => each.number === newest.mine);
      if (!seat && mine !== null && !leaving) toast(t("That seat is no longer this phone’s."), "bad");
      if (seat && seat.number !== mine) {
        row = seatRow(about, seat.number, button("plain", t("Not me"), leave), hostButton());
        fill(badge, row.node);
      }
      mine = seat?.number ?? null;
      seated.hidden = !(claiming.hidden = Boolean(seat));
      row?.update(seat);
      const guests = newest.seats.filter((each) => !each.bot).map(({ number, name }) => ({ number, name }));
      drawClaiming({ waiting: newest.claim, guests, playing: newest.playing });
      table.update(newest);
    },
  };
}

/** The number tells the pads which phone is asking. */
const hostButton = () => button("plain.small", t("I am the host"), async () => {
  const number = 100 + Math.floor(Math.random() * 900);
  const open = sheet(t("I am the host"));
  open.show(empty("hand", t("This is phone {number}", { number }), t("If the TV shows that number, choose Yes at the pads.")));
  try {
    location.replace(`../${(await post("host", { number })).key}/`);
  } finally {
    open.close();
  }
});
