// Who sits where, and each seat's helps and handicaps.

import { art, empty, fill, h } from "./dom.js";
import { t } from "./language.js";
import { post } from "./link.js";
import { hostsSeat, thisIsMe } from "./me.js";
import { menuSheet, take } from "./menu.js";
import { looksFields, membersField, nameField, peopleList } from "./people.js";
import { closeSheets, sheet } from "./sheets.js";
import { button, field, settingRow, toggle } from "./widgets.js";

export function seatsPage(about) {
  const rows = about.colours.map((colour, number) => seatRow(about, number));
  const list = h("ul.panel", rows.map((row) => row.node));
  const hint = h("p.hint", t("Playing yourself? Switch on “This is me” in your options."));
  const nobody = empty("pad-up", t("Nobody yet"), t("Slap a pad to take a seat, then name it here."));
  const naming = h("p.hint", t("Type who sits at each pad. A known name brings that person’s wins and helps."));
  const advice = h("p.hint");
  const [teams, people] = [teamsPanel(), peopleList(about)];

  function update(table) {
    const me = hostsSeat(table.seats);
    rows.forEach((row, number) => row.update(table.seats.find((seat) => seat.number === number), me === number));
    list.hidden = !(nobody.hidden = table.seats.length > 0);
    naming.hidden = list.hidden;
    hint.hidden = list.hidden || me !== null;
    advice.hidden = !(advice.textContent = table.font_advice ?? ""); // a guest may have typed that name
    teams.update(table);
    people.update(table.people);
  }

  return { node: h("section", h("h2", t("Who is who")), advice, list, naming, hint, nobody, teams.node, people.node), update };
}

function teamsPanel() {
  const label = t("Who is here");
  const names = h("textarea", { rows: 3, dir: "auto", autocapitalize: "words", "aria-label": label, placeholder: t("Ana, Ben, +2") });
  async function deal() {
    if (names.value.trim()) await post("change", { name: "members", was: null, value: names.value });
    await menuSheet(["teams", "deal"], () => {
      names.value = "";
      closeSheets();
    });
  }
  let state;
  const disband = button("plain.small", t("No more teams"), () => take(state, ["teams", "disband"]));
  const node = h(
    ".list",
    h("h2", t("Teams")),
    h("p.hint", t("List everyone, or nobody to deal those who have a seat. “+2” is two guests without a name.")),
    names,
    button("plain", t("Deal even teams"), deal),
    button("plain.small", t("Pick the teams"), () => menuSheet(["teams", "pick"])),
    disband,
  );
  function update(table) {
    state = table.state;
    disband.hidden = !table.seats.some((seat) => seat.is_team);
  }
  return { node, update };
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
  const members = membersField(t("Who is in this team"), seat.number);
  const team = isHost && field(t("Who is in this team"), members.node);
  const person = h(".list", team, field(t("Rename this person"), rename.node), looks.node);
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
    members.update(seat);
    looks.update(seat);
    me.checked = isHost && hostsSeat(table.seats) === seat.number;
  });
}
