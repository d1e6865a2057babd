// Draws a view's blocks, and carries out what a tap on one asks for.

import { takePhoto } from "./camera.js";
import { address, notify, send, table } from "./link.js";
import { button, closeSheet, die, el, input, once, sheet, times } from "./parts.js";

// A second quick tap on these is meant. On anything else it would land on the next player's move.
const REPEATABLE = ["AddDie", "SetDie", "SelectDice", "PlaceDice", "Dialog"];
const OPENERS = { photo: takePhoto };

function copy(lines) {
  const text = document.body.appendChild(input("textarea", { value: lines.join("\n"), readOnly: true }));
  text.select();
  document.execCommand("copy"); // the newer clipboard needs HTTPS
  text.remove();
  notify(table.state.words.copied);
}

export async function perform(action, stamp) {
  closeSheet();
  if (action.type === "Dialog") sheet(action.title, draw(action.blocks, stamp));
  else if (action.type === "Copy") copy(action.lines);
  else if (action.type === "Open") OPENERS[action.what](stamp);
  else {
    const answer = await send(action, stamp);
    if (answer?.dialog) perform(answer.dialog, stamp);
  }
}

export function tapping(action, stamp) {
  if (!action) return null;
  const act = () => perform(action, stamp);
  return REPEATABLE.includes(action.type) ? act : once(act);
}

const DRAWERS = {
  Text: ({ say, style, tone, align }) => el(`p.${style}.${tone}.${align}`, say),

  Button({ label, action, detail, tone, solid, align, faces }, stamp) {
    if (action?.type === "Open" && !OPENERS[action.what]) return null;
    const name = action?.what === "photo" ? table.state.words.photo : label;
    const drawn = button(name, tapping(action, stamp), `${tone}.${align}.${solid ? "solid" : ""}`, detail);
    drawn.prepend(...faces.map((face) => Object.assign(die(face, 6, tone), { ariaHidden: "true" })).reverse());
    return drawn;
  },

  Dice: ({ dice, sides, size, role }, stamp) =>
    el(
      `div.flow.${size}.${role}`,
      dice.map(({ value, tone, badge, action }) =>
        action ? button([die(value, sides, tone), badge], tapping(action, stamp), "bare") : die(value, sides, tone),
      ),
    ),

  Grid({ blocks, least }, stamp) {
    const grid = el("div.grid", draw(blocks, stamp));
    grid.style.setProperty("--least", `${least}px`);
    return blocks.length > 0 && grid;
  },

  Row: ({ blocks }, stamp) => el("div.row", draw(blocks, stamp)),

  Panel({ blocks, tone, action, lit }, stamp) {
    const card = el(`${action ? "button" : "div"}.card.${tone}.${lit ? "lit" : ""}`, draw(blocks, stamp));
    return Object.assign(card, { onclick: tapping(action, stamp) });
  },

  Score: ({ seat, name, points, goal, level, active }) =>
    el(
      `div.card.player.${active ? "pink" : ""}`,
      el("b", el("i.seat", seat), name),
      el("strong", points),
      die(level, 6, "amber"),
      el("div.track", times(goal, (n) => el(n < points ? "i.on" : "i"))),
    ),

  NumberField({ label, command, low, high, submit }, stamp) {
    const field = input("input", { type: "number", value: command.value, min: low, max: high, step: 1, required: true });
    const act = () => field.reportValidity() && perform({ ...command, value: Number(field.value) }, stamp);
    return el("div.stack", el("label", label, field), button(submit, once(act), "cyan.solid"));
  },

  CloseUp({ slot, blocks }, stamp) {
    const src = address(`picture/${slot}`, { n: `${stamp.version}.${stamp.draft}` });
    return el("div.row", input("img.close", { src, alt: "" }), el("div.stack", draw(blocks, stamp)));
  },
};

export const draw = (blocks, stamp) => blocks.map((block) => DRAWERS[block.type](block, stamp));
