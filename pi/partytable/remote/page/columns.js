// The parts of a file's first rows or blocks, of which the host says what each one is.

import { fill, h, words } from "./dom.js";
import { t } from "./language.js";
import { button, select } from "./widgets.js";

const REPEATABLE = ["choice", "wrong", "-"];
const ROWS_SHOWN = 3;

/** `readAs` gets the options to read the file with. */
export function partsList(readAs) {
  const node = h(".list");
  let drawn;
  // The box's answer to one tap must not take away the picker that is open for the next.
  function update(sample) {
    const roles = [...node.querySelectorAll("select")].map((picker) => picker.value);
    if (JSON.stringify(sample) !== JSON.stringify({ ...drawn, roles })) fill(node, sample && draw(sample, readAs));
    drawn = sample;
  }
  return { node, update };
}

function draw({ titles, rows, roles, lines }, readAs) {
  const names = {
    question: t("Question"), answer: t("Answer"), choice: t("A choice"), wrong: t("A wrong choice"),
    choices: t("All the choices"), wrongs: t("All the wrong choices"), round: t("Round"), points: t("Points"),
    seconds: t("Seconds"), picture: t("Picture"), sound: t("Sound"), deck: t("Deck"), fact: t("A fact"), "-": t("Leave out"),
  };
  const needed = h("p.reward", { hidden: true }, t("Say which part is the question."));
  const pickers = roles.map((role, n) => {
    // Our own exports have columns that only they need. Those keep their role, under their title.
    const picker = select(Object.entries({ ...names, [role]: names[role] ?? (titles[n] || role) }), role);
    picker.setAttribute("aria-label", t("Part {number}", { number: n + 1 }));
    picker.onchange = () => {
      const rival = (other) => other !== picker && other.value === picker.value;
      if (!REPEATABLE.includes(picker.value)) for (const other of pickers.filter(rival)) other.value = "-";
      const chosen = pickers.map((each) => each.value);
      needed.hidden = chosen.includes("question");
      if (needed.hidden) readAs({ columns: chosen });
    };
    return picker;
  });
  const part = (picker, n) => h("li",
    h(".grow", titles[n] && words("b", titles[n]), rows.slice(0, ROWS_SHOWN).map((cells) => words("span", cells[n] || "–"))),
    picker);
  return [
    h("ul.parts", pickers.map(part)),
    needed,
    rows.length > 1 && button("plain.small", t("The top row is not a card"), () => readAs({ skip: lines[0] })),
  ];
}
