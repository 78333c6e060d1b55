// Gives the box a new Wi-Fi network. The panel stays hidden where the box cannot change its own.

import { h, redrawing } from "./dom.js";
import { t } from "./language.js";
import { post } from "./link.js";
import { sheet } from "./sheets.js";
import { button, field } from "./widgets.js";

export function networkPanel() {
  const news = h("p.reward", { hidden: true });
  const node = h("div", { hidden: true },
    h("h2", t("Wi-Fi")),
    h(".panel.spaced",
      h("p", t("Put the box on this room’s Wi-Fi. It remembers every network that it has joined.")),
      news,
      button("plain", t("Join a network…"), choose)));
  function update({ wifi }) {
    node.hidden = !wifi;
    news.hidden = !(news.textContent = wifi?.news ?? "");
  }
  return { node, update };
}

async function choose() {
  const typed = { autocapitalize: "none", autocomplete: "off", spellcheck: false, dir: "auto" };
  const name = h("input", { type: "text", ...typed });
  const password = h("input", { type: "text", ...typed, dir: "ltr" });
  const nearby = h(".spaced");
  const open = sheet(t("Join a network"), { unsaved: () => Boolean(password.value) });
  async function join() {
    await post("wifi", { join: { name: name.value, password: password.value } });
    password.value = "";
    open.show([
      h("p", t("The box is changing networks. The TV says how it went.")),
      h("p", t("Once it has joined, put this phone on that network too, and scan the new code.")),
    ]);
  }
  function pick(each) {
    name.value = each;
    password.focus();
  }
  open.show([field(t("Name"), name), field(t("Password, if it has one"), password), nearby], button("gold", t("Join"), join));
  const draw = redrawing(nearby, (names) =>
    names?.map((each) => button("plain", h("bdi", each), () => pick(each))) ?? h("p.loading", t("Looking for networks…")));
  open.follow((table) => draw(table.wifi.nearby));
  await post("wifi", { scan: true });
}
