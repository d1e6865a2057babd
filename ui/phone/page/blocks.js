// Draws a view's blocks, and carries out what a tap on one asks for.

import { chart } from "./chart.js";
import { address, request, send, table } from "./link.js";
import { noticeShown, notify } from "./notice.js";
import { button, closeSheet, die, el, input, sheet, times } from "./parts.js";
import { takePhoto } from "./photo.js";
import { openReview } from "./review.js";
import { setUp } from "./setup.js";
import { control } from "./taps.js";

const SLOW = 1000; // ms without an answer, after which the page says that the table is working

const rematch = (stamp, { game }) => setUp(table.state.games.find(({ id }) => id === game), "StartGame", { like: stamp.game });

const OPENERS = { photo: takePhoto, review: () => openReview(draw), rematch, export: exportRecord };

async function exportRecord() {
  const answer = await request(address("record"));
  if (!answer) return;
  const [{ words }, { record }] = [table.state, answer];
  const href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
  const download = () => input("a", { href, download: "dice-companion.txt" }).click();
  const ways = el("div.grid", button(words.download, download, "solid"), button(words.copy, () => copy([record])));
  sheet(words.export, [ways, input("textarea", { value: record, readOnly: true, rows: 12, ariaLabel: words.export })]);
}

function copy(lines) {
  const text = (document.querySelector("dialog[open]") ?? document.body).appendChild(input("textarea", { value: lines.join("\n"), readOnly: true }));
  text.select();
  document.execCommand("copy"); // the newer clipboard needs HTTPS
  text.remove();
  notify(table.state.words.copied);
}

export async function perform(action, stamp) {
  if (action.type === "Dialog") {
    const drawn = el("div.stack", draw(action.blocks, stamp));
    return sheet(action.title, drawn, !action.lasting && drawn.querySelector(".control") && stamp);
  }
  closeSheet();
  if (action.type === "Copy") copy(action.lines);
  else if (action.type === "Open") OPENERS[action.what](stamp, action);
  else if (action.type === "Link") window.open(action.url, "_blank", "noreferrer");
  else {
    const { thinking } = table.state.words;
    const slow = setTimeout(() => noticeShown() || notify(thinking, true), SLOW);
    const answer = await send(action, stamp);
    clearTimeout(slow);
    if (noticeShown() === thinking) notify(null);
    if (answer?.dialog) perform(answer.dialog, stamp);
  }
}

// Makes a node carry out an action. But for a keypad, it means something new when the game moves on.
export function acting(node, action, stamp, fill = () => action) {
  if (!action) return Object.assign(node, { disabled: true });
  const typing = action.type === "AddDie";
  const laying = ["PlaceDice", "ConfirmMove"].includes(action.type); // these stay the same controls as dice are laid out
  const meaning = laying ? [action.type, action.target] : action;
  const key = `game ${typing ? "" : stamp?.version} ${JSON.stringify(meaning, (name, value) => (name === "blocks" ? 0 : value))}`;
  const act = () => {
    const filled = fill();
    if (filled) perform(filled, stamp);
  };
  return control(node, key, act, typing);
}

const DRAWERS = {
  Text: ({ say, style, tone, align }) => el(`p.${style}.${tone}.${align}`, say),

  Button({ label, action, detail, tone, solid, align, faces, face_actions }, stamp) {
    const name = action?.what === "photo" ? table.state.words.photo : label;
    const pips = faces.map((face) => Object.assign(die(face, 6, tone), { ariaHidden: "true" }));
    for (const [at, own] of face_actions.entries()) acting(pips[at], own, stamp);
    pips.reverse();
    const look = `${tone}.${align}.${solid ? "solid" : ""}`;
    return acting(el(`button.${look}`, pips, name, detail && el("small", detail)), action, stamp);
  },

  Dice: ({ dice, sides, size, role }, stamp) =>
    el(
      `div.flow.${size}.${role}`,
      dice.map(({ value, tone, badge, action }) => {
        const face = [die(value, sides, tone), badge && el("span.badge", badge)];
        const node = action ? acting(el("button.bare", face), action, stamp) : el("span.bare", face);
        node.style.setProperty("--count", dice.length);
        return node;
      }),
    ),

  Grid({ blocks, least }, stamp) {
    const grid = el("div.grid", draw(blocks, stamp));
    grid.style.setProperty("--least", `${least}px`);
    return blocks.length > 0 && grid;
  },

  Row: ({ blocks }, stamp) => el("div.row", draw(blocks, stamp)),

  Panel({ blocks, tone, action, lit }, stamp) {
    const card = el(`${action ? "button" : "div"}.card.${tone}.${lit ? "lit" : ""}`, draw(blocks, stamp));
    return action ? acting(card, action, stamp) : card;
  },

  Score({ seat, name, points, goal, points_name, level, level_name, active, note, action }, stamp) {
    const who = el("div.row", el("b", el("i.seat", seat), name), note && el("small.note", note));
    const row = el(
      `${action ? "button" : "div"}.card.player.${active ? "pink" : ""}`,
      el("div.stack", who, el("div.track", times(goal, (n) => el(n < points ? "i.on" : "i")))),
      el("div.figure", el("strong", points), el("small", points_name)),
      el("div.figure", die(level, 6, "amber"), el("small", level_name)),
    );
    return action ? acting(row, action, stamp) : row;
  },

  NumberField({ label, command, low, high, submit, blank }, stamp) {
    const name = command.type + encodeURIComponent(command.verb ?? ""); // what is typed is carried over by it
    const field = input("input", { type: "number", name, min: low, max: high, required: true });
    field.defaultValue = blank ? "" : command.value;
    const filled = () => field.reportValidity() && { ...command, value: Number(field.value) };
    return el("div.stack", el("label", label, field), acting(el("button.cyan.solid", submit), command, stamp, filled));
  },

  MoveField({ command, submit }, stamp) {
    const field = input("input", { value: command.move, ariaLabel: submit });
    return [field, acting(el("button.cyan", submit), command, stamp, () => ({ ...command, move: field.value }))];
  },

  NameField({ label, command, submit }, stamp) {
    const field = input("input", { value: command.name, placeholder: label, ariaLabel: label, autocomplete: "off" });
    const done = acting(el("button.cyan", submit), command, stamp, () => ({ ...command, name: field.value }));
    field.onkeydown = ({ key, isComposing }) => key === "Enter" && !isComposing && done.click();
    return el("div.named", field, done);
  },

  Chart: chart,

  Bars({ bars, level }) {
    const most = Math.max(...bars.map(({ value }) => value)) || 1;
    const part = (spec, value) => {
      const node = el(spec);
      node.style.width = `${(100 * value) / most}%`;
      return node;
    };
    const row = ({ label, value, figure }) => [el("span.right", label), el("div", part("i", value), level > 0 && part("b", level)), el("small", figure)];
    return el("div.bars", bars.map(row));
  },

  QrCode({ rows }) {
    const canvas = input("canvas.qr", { width: rows.length, height: rows.length });
    const pen = canvas.getContext("2d");
    for (const [y, row] of rows.entries()) {
      for (const [x, square] of [...row].entries()) if (square === "1") pen.fillRect(x, y, 1, 1);
    }
    return canvas;
  },

  CloseUp({ slot, blocks }, stamp) {
    const src = address(`picture/${slot}`, { n: `${stamp.version}.${stamp.draft}` });
    return el("div.row", input("img.close", { src, alt: "" }), el("div.stack", draw(blocks, stamp)));
  },
};

export const draw = (blocks, stamp) => blocks.map((block) => DRAWERS[block.type](block, stamp));
