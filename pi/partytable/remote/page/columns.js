// A file's columns or first lines, of which the host says what each one is.

import { fill, h, words } from "./dom.js";
import { t } from "./language.js";
import { button, select } from "./widgets.js";

const REPEATABLE = ["choice", "wrong", "-"];
const ROWS_SHOWN = 3;
const LONGEST_CARD = 10;

/** `readAs` gets the options to read the file with. */
export function partsList(readAs) {
  const node = h(".list");
  const checked = { last: 0 };
  let drawn;
  // The box's answer to one tap must not take away the picker that is open for the next.
  function update(sample) {
    const pickers = [...node.querySelectorAll("select")];
    pickers.forEach((picker, n) => (picker.value = sample?.roles[n]));
    const roles = pickers.map((picker) => picker.value);
    if (JSON.stringify(sample) !== JSON.stringify({ ...drawn, roles })) fill(node, sample && draw(sample, readAs, checked));
    drawn = sample;
  }
  const start = (sample, count) => JSON.stringify(sample?.rows[0]?.slice(0, count));
  const startsAlike = (sample, count) => start(sample, count) === start(drawn, count);
  return { node, update, startsAlike, forget: () => (checked.last = 0) };
}

const isChoice = (role) => role === "choice" || role === "wrong";
const isReply = (role) => role === "answer" || isChoice(role);

/** The roles down to the last line that the host has changed, and those that complete its card. The box finds the rest. */
function examples(pickers, changed, checked) {
  const roles = pickers.map((picker) => picker.value);
  // Among wrong choices, a new answer takes over from the one that was guessed.
  const next = roles.indexOf("question", changed);
  const card = pickers.slice(roles.lastIndexOf("question", changed) + 1, next < 0 ? changed + LONGEST_CARD : next);
  if (roles[changed] === "answer" && card.some(({ value }) => value === "wrong")) {
    for (const other of card) if (other !== pickers[changed] && other.value === "answer") other.value = "wrong";
  }
  checked.last = Math.max(checked.last, changed);
  const chosen = pickers.slice(0, checked.last + 1).map((picker) => picker.value);
  const isWhole = chosen.some(isReply) && !isReply(chosen.at(-1));
  for (const { value } of pickers.slice(chosen.length, isWhole ? 0 : chosen.length + LONGEST_CARD)) {
    const lacksAnswer = !chosen.includes("answer", chosen.lastIndexOf("question"));
    if (chosen.some(isReply) && !isChoice(value) && !(value === "answer" && lacksAnswer)) break;
    chosen.push(value);
  }
  return chosen;
}

/** `checked.last` is the lowest line that the host has changed. */
function draw({ option, titles, rows, roles, first_line: firstLine }, readAs, checked) {
  const areLines = option === "lines";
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
      if (!areLines && !REPEATABLE.includes(picker.value)) for (const other of pickers.filter(rival)) other.value = "-";
      const chosen = areLines ? examples(pickers, n, checked) : pickers.map((each) => each.value);
      needed.hidden = chosen.includes("question");
      if (needed.hidden) readAs({ columns: null, [option]: chosen });
    };
    return picker;
  });
  const part = (picker, n) => h("li",
    h(".grow", titles[n] && words("b", titles[n]), rows.slice(0, ROWS_SHOWN).map((cells) => words("span", cells[n] || "–"))),
    picker);
  return [
    areLines && h("p", t("Correct the first card or two, and the rest will follow.")),
    h(areLines ? "ul.parts.lines" : "ul.parts", pickers.map(part)),
    needed,
    rows.length > 1 && button("plain.small", t("The top row is not a card"), () => readAs({ skip: firstLine })),
  ];
}
