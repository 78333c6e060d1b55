// The table's settings, drawn from what the table declares, the announcer's words, and backups.

import { fill, h, words } from "./dom.js";
import { t } from "./language.js";
import { post, upload } from "./link.js";
import { networkPanel } from "./network.js";
import { offerDownload, sheet } from "./sheets.js";
import { button, field, fileButton, loading, settingRow, toast } from "./widgets.js";

export function settingsPage(about) {
  const rows = []; // games can share a setting, so a name can have several
  const groups = Object.entries(about.settings).filter(([, settings]) => settings.length > 0).map(([title, settings]) => {
    const own = settings.map((setting) => [setting.name, settingRow(setting, (fields) => post("change", fields))]);
    rows.push(...own);
    return [h("h2", title), h(".panel", own.map(([, row]) => row.node))];
  });
  const announcer = h(".panel.spaced",
    h("p", t("Does the announcer get a word wrong? Tell it how the word sounds.")),
    button("plain", t("Teach a word…"), () => wordsSheet(about)));
  const backups = h(".panel.spaced",
    h("p", t("One file holds the decks, tags, settings and games.")),
    h(".pair", fileButton("plain", t("Restore…"), (file) => restore(about, file)), button("gold", t("Back up"), backUp)));
  const network = networkPanel();
  return {
    node: h("section", groups, h("h2", t("Announcer")), announcer, network.node, h("h2", t("Backup")), backups),
    update(table) {
      for (const [name, row] of rows) row.update(table.settings[name], table);
      network.update(table);
    },
  };
}

async function wordsSheet(about) {
  const language = about.wording.code in about.languages ? about.wording.code : "en";
  const typed = (placeholder) => h("input", { dir: "auto", autocapitalize: "none", spellcheck: false, placeholder });
  const [word, said] = language === "en" ? [typed("latke"), typed("LAHT-kuh")] : [typed(""), typed("")];
  const list = h("ul", loading());
  const open = sheet(t("Teach a word…"), { unsaved: () => Boolean(word.value || said.value) });
  const show = (answer) => fill(list, answer.words.map(([each, sound]) =>
    h("li.row", h(".grow", words("b", each), words("small", sound)),
      button("red.small", t("Remove"), async () => show(await post("save-word", { language, word: each }))))));
  async function add() {
    if (!said.value.trim()) return said.focus();
    show(await post("save-word", { language, word: word.value, said: said.value }));
    word.value = said.value = "";
  }
  open.show([field(t("The word"), word), field(t("How it sounds"), said), list], button("gold", t("Add"), add), t("Done"));
  show(await post("words", { language }));
}

async function backUp() {
  const { file } = await post("backup");
  offerDownload(sheet(t("Your backup is ready")), file, h("p", t("Keep it somewhere other than the box.")));
}

async function restore(about, chosen) {
  const file = await upload("backup", chosen, about.largest.backup);
  const { holds } = await post("check-backup", { file });
  const open = sheet(t("Restore this backup?"));
  const asking = h("p.reward", { hidden: true }, t("Now choose Restore at the pads."));
  async function ask() {
    asking.hidden = false;
    try {
      await post("restore", { file });
    } finally {
      asking.hidden = true;
    }
    open.close();
    toast(t("The backup is restored."));
  }
  open.show([
    h("p", t("{file} holds {contents}.", { file: chosen.name, contents: holds })),
    h("p", t("It replaces everything on the table. The box keeps a copy of what was there.")),
    asking,
  ], button("red", t("Ask at the pads"), ask));
}
