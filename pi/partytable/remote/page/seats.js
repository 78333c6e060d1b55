// Who sits where, and each seat's helps and handicaps.

import { art, empty, fill, h } from "./dom.js";
import { t } from "./language.js";
import { post } from "./link.js";
import { hostsSeat, thisIsMe } from "./me.js";
import { looksFields, nameField, peopleList } from "./people.js";
import { sheet } from "./sheets.js";
import { button, field, settingRow, toggle } from "./widgets.js";

export function seatsPage(about) {
  const rows = about.colours.map((colour, number) => seatRow(about, number));
  const list = h("ul.panel", rows.map((row) => row.node));
  const hint = h("p.hint", t("Playing yourself? Switch on “This is me” in your options."));
  const nobody = empty("pad-up", t("Nobody yet"), t("Slap a pad to take a seat, then name it here."));
  const naming = h("p.hint", t("Type who sits at each pad. A known name brings that person’s wins and helps."));
  const advice = h("p.hint");
  const people = peopleList(about);

  function update(table) {
    const me = hostsSeat(table.seats);
    rows.forEach((row, number) => row.update(table.seats.find((seat) => seat.number === number), me === number));
    list.hidden = !(nobody.hidden = table.seats.length > 0);
    naming.hidden = list.hidden;
    hint.hidden = list.hidden || me !== null;
    advice.hidden = !(advice.textContent = table.font_advice ?? ""); // a guest may have typed that name
    people.update(table.people);
  }

  return { node: h("section", h("h2", t("Who is who")), advice, list, naming, hint, nobody, people.node), update };
}

/** Who sits at a seat, and the way to its options. */
export function seatRow(about, number, ...buttons) {
  const colour = about.colours[number];
  const name = nameField(t("{colour}’s name", { colour }), { seat: number });
  const summary = h("small.helps");
  let seat;
  const more = button("plain.small", t("Options"), () => optionsSheet(about, seat, buttons));
  more.setAttribute("aria-label", t("{colour}’s options", { colour }));
  const node = h("li.seat", { hidden: true }, art(`seat${number}`), name.node, more, summary);
  return {
    node,
    update(newest, isMe) {
      node.hidden = !(seat = newest);
      if (!seat) return;
      name.update(seat);
      fill(summary, [isMe && t("This is me"), seat.summary].filter(Boolean).join(" · "));
    },
  };
}

function optionsSheet(about, seat, buttons) {
  const open = sheet(seat.name);
  const isHost = about.role === "host";
  const whose = { seat: seat.number };
  const change = (fields) => post("change", { ...fields, ...whose });
  const offered = about.seat_settings.filter((setting) => isHost || setting.name === "language");
  const rows = offered.map((setting) => [setting.name, settingRow(setting, change)]);
  const looks = looksFields(about, whose);
  const rename = nameField(t("Rename this person"), whose, "rename");
  const person = h(".list", field(t("Rename this person"), rename.node), looks.node);
  const me = toggle(t("This is me"), false);
  me.onchange = () => thisIsMe(me.checked ? seat : null);
  const meRow = h("label.row", h(".grow", h("b", t("This is me")), h("small", t("This phone covers the answer on your own turn."))), me);
  open.show([h("div", isHost && !seat.bot && meRow, rows.map(([, row]) => row.node)), !seat.bot && person], buttons, t("Done"));
  open.follow((table) => {
    seat = table.seats.find((each) => each.number === whose.seat);
    if (!seat || (!isHost && table.mine !== whose.seat)) return open.close();
    for (const [name, row] of rows) row.update(seat[name], table);
    open.retitle(seat.name);
    rename.update(seat);
    looks.update(seat);
    me.checked = isHost && hostsSeat(table.seats) === seat.number;
  });
}
