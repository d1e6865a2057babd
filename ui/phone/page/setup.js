// Starting a game from the page, by its form.

import { perform } from "./blocks.js";
import { address, request, send, table } from "./link.js";
import { button, closeSheet, el, input, sheet } from "./parts.js";

// Each draws a field. `form` has the answers, `set` for a change that needs no redrawing, and `redraw`.
const FIELDS = {
  TextField({ name, label, hint, lines, presets }, form) {
    const text = lines > 1 ? input("textarea", { rows: lines }) : el("input");
    Object.assign(text, { name, value: form.answers[name], placeholder: hint ?? "", ariaLabel: label ?? hint });
    text.oninput = () => form.set(name, text.value);
    const list = el("select", presets.map(({ label, value }) => input("option", { textContent: label, value })));
    list.value = text.value;
    list.onchange = () => form.set(name, (text.value = list.value));
    return [presets.length > 0 && list, el("label", label, text)];
  },

  CountField({ name, label, low, high }, form) {
    const count = input("input", { type: "number", name, value: form.answers[name], min: low, max: high });
    count.oninput = () => form.set(name, count.value);
    return el("label", label, count);
  },

  ChoiceField({ name, label, options, several, rows_of }, form) {
    const chosen = form.answers[name].split(",");
    if (several) {
      const boxes = options.map(({ value }) => input("input", { type: "checkbox", value, checked: chosen.includes(value) }));
      const read = () => boxes.filter((box) => box.checked).map((box) => box.value).join();
      boxes.forEach((box) => (box.onchange = () => form.redraw({ [name]: read() })));
      return [el("h2", label), boxes.map((box, at) => el("label.check", box, options[at].label))];
    }
    const list = input("select", { name, onchange: () => form.set(name, list.value) });
    const fill = () => {
      const rows = form.rows(rows_of).map(([first], at) => ({ value: `${at}`, label: form.answers[first.name] || first.hint }));
      list.replaceChildren(...[...options, ...rows].map(({ label, value }) => input("option", { textContent: label, value })));
      list.value = form.answers[name];
      if (list.selectedIndex < 0) form.answers[name] = list.value = options[0].value;
    };
    fill();
    if (rows_of) form.onChange.push(fill);
    return el("label", label, list);
  },

  RowsField({ name, label, rows, least, add }, form) {
    const used = form.rows(name);
    const remove = (gone) => {
      const moved = rows.slice(gone).flatMap((row, at) =>
        row.map((field, n) => [field.name, form.answers[rows[gone + at + 1]?.[n].name] ?? field.value]),
      );
      form.redraw({ ...Object.fromEntries(moved), [name]: `${used.length - 1}` });
    };
    const row = (fields, at) => {
      const cross = button("×", used.length > least && (() => remove(at)), "dim");
      cross.ariaLabel = table.state.words.remove;
      return el("div.seat-row", el("div.grid", drawFields(fields, form)), cross);
    };
    const more = used.length < rows.length && (() => form.redraw({ [name]: `${used.length + 1}` }));
    return [el("h2", label), used.map(row), button(add, more)];
  },
};

const drawFields = (fields, form) =>
  fields.filter(({ shown_if }) => !shown_if || form.answers[shown_if]).map((field) => FIELDS[field.type](field, form));

// `type` is the command that takes the answers.
export async function setUp({ id, name }, type = "StartGame") {
  const asked = await request(address(`form/${id}`));
  if (!asked) return;
  const { fields, answers } = asked;
  const body = el("form");
  const form = {
    answers,
    onChange: [],
    rows: (name) => fields.find((field) => field.name === name)?.rows.slice(0, answers[name]) ?? [],
    set(name, answer) {
      answers[name] = answer;
      form.onChange.forEach((update) => update());
    },
    redraw(changes) {
      Object.assign(answers, changes);
      form.onChange = [];
      body.replaceChildren(el("div.stack", drawFields(fields, form)));
    },
  };
  const stamp = table.state.view?.stamp;
  const start = async () => {
    const hints = fields.flatMap((field) => field.rows?.flat() ?? field).filter((field) => field.hint && !answers[field.name].trim());
    const all = { ...answers, ...Object.fromEntries(hints.map((field) => [field.name, field.hint])) };
    const answer = body.reportValidity() && (await send({ type, game: id, answers: all }, stamp));
    if (answer?.dialog) perform(answer.dialog);
    else if (answer) closeSheet();
  };
  body.onsubmit = (event) => event.preventDefault();
  form.redraw({});
  sheet(name, [body, button(table.state.words.start, start, "solid.green")]);
}

export function gameButtons({ games, view, words }) {
  const buttons = games.map((game) => button(game.name, () => setUp(game), `solid.${game.tone}`, game.blurb));
  return [view && !view.over && el("p.strong.amber", words.inProgress), buttons];
}
