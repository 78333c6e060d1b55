// Which player the host is. While that is in doubt, every answer is covered.

import { art, h, words } from "./dom.js";
import { t } from "./language.js";
import { refresh } from "./link.js";
import { keep, kept, remember, remembered } from "./memory.js";
import { sheet } from "./sheets.js";
import { button } from "./widgets.js";

export const NOT_PLAYING = -1;
let lastSeen;
const guests = (seats) => seats.filter((seat) => !seat.bot).map((seat) => `${seat.number} ${seat.plain_name}`);

/** A seat's number, NOT_PLAYING, or null for "not known". */
export function hostsSeat(seats) {
  // "Not playing" holds only among the guests who sat there then: any newcomer may be the host.
  const watched = remembered("not-playing");
  if (watched && guests(seats).every((guest) => watched.includes(guest))) return NOT_PLAYING;
  const renamed = (seat) => seat.number === lastSeen?.number && [seat.person, ""].includes(lastSeen.person);
  const found = seats.find((seat) => seat.plain_name === kept("me")) ?? seats.find(renamed);
  // When two names swap seats, the host may have moved with theirs, or stayed and corrected it.
  const swapped = found && seats.some((seat) => seat !== found && seat.number === lastSeen?.number && !seat.bot);
  if (swapped) keep("me", null);
  lastSeen = swapped ? null : found;
  if (lastSeen && lastSeen.plain_name !== kept("me")) keep("me", lastSeen.plain_name);
  return lastSeen?.number ?? null;
}

/** With no seat, the host is `watching` those seats, or has only said who they are not. */
export function thisIsMe(seat, watching = null) {
  lastSeen = seat;
  keep("me", seat?.plain_name ?? null);
  remember("not-playing", watching && guests(watching));
  refresh();
}

export function askWhoIAm(seats) {
  const open = sheet(t("Are you playing?"));
  const answer = (label, seat) => button("plain", label, () => {
    thisIsMe(seat, seat ? null : seats);
    open.close();
  });
  open.show([
    h("p", t("This phone covers the answer on your own turn.")),
    answer(t("I am not playing")),
    seats.filter((seat) => !seat.bot).map((seat) => answer([art(seat.picture), words("span", seat.name)], seat)),
  ]);
}
