// A person's name, spoken form and picture, and everyone whom the table knows.

import { art, h, redrawing, words } from "./dom.js";
import { t } from "./language.js";
import { Refusal, post, refresh } from "./link.js";
import { menuSheet } from "./menu.js";
import { advise, sheet } from "./sheets.js";
import { attempt, button, field, toast } from "./widgets.js";

/** Saves on Enter or on leaving the field. Neither news nor a refusal ever overwrites typing. */
function typedField(label, whose, name) {
  const input = h("input", {
    type: "text", dir: "auto", enterKeyHint: "done", autocomplete: "off", autocapitalize: "words",
    spellcheck: false, "aria-label": label,
  });
  const problem = h("small.problem", { role: "alert", hidden: true });
  const node = h(".typed", input, problem);
  let newest, was;

  function show() {
    node.classList.remove("unsaved");
    problem.hidden = true;
    was = newest.was;
    if (input.value !== newest.text) input.value = newest.text;
  }

  input.oninput = () => node.classList.add("unsaved");
  input.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) input.blur();
  };
  input.onblur = async () => {
    const value = input.value;
    if (value === newest.text || !node.classList.contains("unsaved")) return show();
    try {
      advise((await post("change", { ...whose, name, was, value })).advice);
      problem.hidden = true;
      node.classList.toggle("unsaved", input.value !== value);
      input.animate({ backgroundColor: ["#90dda3", "#fff"] }, 900);
      refresh();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      was = newest.was; // they have been told, so the next try counts
      problem.textContent = error.message;
      problem.hidden = false;
      if (!node.isConnected) toast(error.message, "bad");
    }
  };
  return {
    node,
    update(text, named, placeholder) {
      newest = { text, was: named };
      input.placeholder = placeholder;
      if (!node.classList.contains("unsaved")) show();
    },
  };
}

/** `whose` is a `seat` or a `person`. A ready-made name is only a hint, so there is nothing to delete. */
export function nameField(label, whose, change = "name") {
  const typed = typedField(label, whose, change);
  const update = (guest) => typed.update(guest.ready_made ? "" : guest.name, guest.plain_name, guest.ready_made ? guest.name : "");
  return { node: typed.node, update };
}

/** Who is in a seat's team, as a list of names. */
export function membersField(label, seat) {
  const typed = typedField(label, { seat }, "members");
  return { node: typed.node, update: (guest) => typed.update(guest.members.join(", "), guest.plain_members, t("Ana, Ben, +2")) };
}

export function looksFields(about, whose) {
  const label = t("How the announcer says it");
  const spoken = typedField(label, whose, "spoken");
  const pictures = h(".pictures", { role: "group", "aria-label": t("Picture") });
  const draw = redrawing(pictures, (was) => Object.entries(about.pictures).map(([value, name]) =>
    h("button", {
      "aria-label": name, "aria-pressed": value === was,
      onclick: () => attempt(() => post("change", { ...whose, name: "picture", was, value })),
    }, art(value))));
  return {
    node: h(".list", field(label, spoken.node), pictures),
    update(guest) {
      spoken.update(guest.spoken, guest.spoken, t("As it is written"));
      draw(guest.picture);
    },
  };
}

const personButton = (person, action) => button("plain", [art(person.picture), words("span", person.name)], action);

export function peopleList(about) {
  const node = h(".list");
  const update = redrawing(node, (people) => people.length > 0 && [
    h("h2", t("Everyone who has played here")),
    h(".players", people.map((person) => personButton(person, () => personSheet(about, person)))),
  ]);
  return { node, update };
}

function personSheet(about, person) {
  const open = sheet(person.name);
  const whose = { person: person.id };
  const [name, looks] = [nameField(t("Name"), whose), looksFields(about, whose)];
  const opener = (kind, label, key) => button(kind, label, () => menuSheet(["people", whose.person, key]));
  const merging = opener("plain.small", t("The same person as…"), "merge");
  open.show([field(t("Name"), name.node), looks.node, merging], opener("plain", t("Delete"), "delete"), t("Done"));
  open.follow(({ people }) => {
    person = people.find((each) => each.id === whose.person);
    if (!person) return open.close();
    open.retitle(person.name);
    merging.hidden = people.length === 1 || person.is_team;
    name.update(person);
    looks.update(person);
  });
}
