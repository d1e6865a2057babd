// Starting a game from the page, by its form.

import { request, send, table } from "./link.js";
import { button, closeSheet, el, input, sheet } from "./parts.js";

// Each returns the elements of a field, and a function that reads its answer.
const FIELDS = {
  TextField({ label, lines, presets }, answer) {
    const text = lines > 1 ? input("textarea", { rows: lines, value: answer }) : input("input", { value: answer });
    const list = el("select", presets.map(({ label, value }) => input("option", { textContent: label, value })));
    list.onchange = () => (text.value = list.value);
    return [[presets.length > 0 && list, el("label", label, text)], () => text.value];
  },

  ChoiceField({ name, label, options, several }, answer) {
    const type = several ? "checkbox" : "radio";
    const boxes = options.map(({ value }) => input("input", { type, name, value, checked: answer.split(",").includes(value) }));
    const read = () => boxes.filter((box) => box.checked).map((box) => box.value).join();
    return [[el("h2", label), boxes.map((box, at) => el("label.check", box, options[at].label))], read];
  },
};

async function form({ id, name }) {
  const asked = await request(`form/${id}`);
  if (!asked) return;
  const key = (field) => `${id}.${field.name}`;
  const remembered = (field) => field.type === "TextField" && field.lines === 1;
  const fields = asked.fields.map((field) => {
    const answer = (remembered(field) && localStorage.getItem(key(field))) || asked.answers[field.name];
    return FIELDS[field.type](field, answer);
  });
  const start = async () => {
    const answers = Object.fromEntries(asked.fields.map((field, at) => [field.name, fields[at][1]()]));
    asked.fields.filter(remembered).forEach((field) => localStorage.setItem(key(field), answers[field.name]));
    if (await send({ type: "StartGame", game: id, answers }, table.state.view?.stamp)) closeSheet();
  };
  sheet(name, fields.map(([elements]) => elements), button(table.state.words.start, start, "solid.green"));
}

export const gameButtons = ({ games }) => games.map((game) => button(game.name, () => form(game), `solid.${game.tone}`, game.blurb));
