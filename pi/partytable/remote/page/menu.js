// Any of the table's menus as buttons, in place or in a sheet. It knows no scene and no game.

import { art, h, redrawing, words } from "./dom.js";
import { t } from "./language.js";
import { Refusal, newestOnly, post } from "./link.js";
import { sheet } from "./sheets.js";
import { button } from "./widgets.js";

// The page redraws faster than a thumb lifts. Without a rest, the second half of a double tap
// would land on fresh buttons and name the fresh state.
const REST = 600;
const ICONS = { sunrise: "sun", right: "tick", wrong: "cross", treat: "gelt" };

function picture({ icon, seat }) {
  if (seat !== null) return `seat${seat}`;
  if (/^(nun|gimmel|hey|shin)$/.test(icon)) return `letter-${icon}`;
  return /^(face|picture)-/.test(icon) ? icon : ICONS[icon];
}

/** Takes the choice at `path`, and keeps the `fieldsets` disabled for a moment. */
export async function take(state, path, ...fieldsets) {
  for (const each of fieldsets) each.disabled = true;
  try {
    await post("select", { state, path });
  } finally {
    setTimeout(() => fieldsets.forEach((each) => (each.disabled = false)), REST);
  }
}

export const isVerdict = (menu) => menu?.options.map(({ icon }) => icon).sort().join() === "right,wrong";

/** An option that is `local` is only shown: it takes a pad. */
export function optionButtons({ options }, choose) {
  const rows = options.some(({ help, local }) => help || local);
  const draw = (option) => {
    const { key, label, value, help, seat, icon, local, destructive } = option;
    const note = local ? t("Only at the pads") : help;
    const colour = isVerdict({ options }) ? icon : destructive && !local ? "red" : "plain";
    const kind = key === "back" ? "plain.back" : rows || destructive ? `${colour}.explained` : colour;
    // "20 to 29" must keep the page's direction, and a name its own.
    const text = seat === null ? h("span", label, note && h("small", note)) : words("span", label);
    const node = button(kind, [picture(option) && art(picture(option)), text, value && words("small.value", value)], () => choose(option));
    if (local) node.disabled = true;
    return node;
  };
  if (isVerdict({ options })) return h(".pair.verdict", options.map(draw));
  const numbers = options.every(({ key, label }) => key === "back" || /^\d+$/.test(label));
  return h(numbers ? ".options.numbers" : ".options", options.map(draw));
}

/** One of the host's submenus. The sheet follows the table, and closes once its menu is done or gone. */
export async function menuSheet(path, taken) {
  const first = await post("browse", { path });
  const open = sheet(first.title);
  const list = h("fieldset.list");
  const ask = newestOnly();
  let state;

  async function choose({ key, submenu }) {
    if (submenu) return menuSheet([...path, key], taken);
    await take(state, [...path, key], list);
    if (!first.stays) open.close();
    taken?.();
  }

  // These menus are not on the TV, so `local` does not hold here.
  const draw = redrawing(list, ({ lines, options }) =>
    [lines.map((line) => h("p", line)), optionButtons({ options: options.map((each) => ({ ...each, local: false })) }, choose)]);
  draw(first);
  open.show(list, [], first.options.some((each) => each.destructive) ? t("Go back") : t("Done"));
  open.follow(async (table) => {
    state = table.state;
    try {
      const menu = await ask(() => post("browse", { path }));
      if (menu) draw(menu);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status) open.close();
    }
  });
}
