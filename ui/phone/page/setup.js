// Starting a game from the page.

import { request, send, table } from "./link.js";
import { button, closeSheet, el, input, sheet } from "./parts.js";

async function form(game, title) {
  const { words } = table.state;
  const choices = await request("choices");
  if (!choices) return;
  const hacking = game === "intrusion";
  const names = input("input", { value: localStorage.getItem(game) ?? "" });
  const system = input("textarea", { rows: 7, value: choices.systems[0][1] });
  const library = el("select", choices.systems.map(([name, value]) => input("option", { textContent: name, value })));
  library.onchange = () => (system.value = library.value);
  const boxes = Object.entries(choices.rules[game]).map(([value, text]) => [input("input", { type: "checkbox", value }), text]);
  const start = async () => {
    const rules = boxes.filter(([box]) => box.checked).map(([box]) => box.value);
    localStorage.setItem(game, names.value);
    const begun = await send("start", table.state, { game, names: names.value, system: system.value, rules });
    if (begun) closeSheet();
  };
  const fields = [
    el("label", hacking ? words.hackers : words.players, names),
    hacking && [library, el("label", words.paste, system)],
    boxes.map((box) => el("label.check", box)),
    button(words.start, start, "solid.green"),
  ];
  sheet(title, fields);
}

export const gameButtons = ({ words }) => [
  button(words.inSecurity, () => form("in-security", words.inSecurity), "solid"),
  button(words.intrusion, () => form("intrusion", words.intrusion), "solid.pink"),
];
