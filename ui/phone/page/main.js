// Draws the table's state, whole, each time it changes.

import { cameraButton, entry, picture, startCamera } from "./entry.js";
import { inSecurity, intrusion } from "./games.js";
import { follow, send, table } from "./link.js";
import { button, el, sheet } from "./parts.js";
import { gameButtons } from "./setup.js";

const GAMES = { "in-security": inSecurity, intrusion };
let advice = {}; // the version that it was asked for and, once it has come, the answer

async function askAdvice(state) {
  const asked = (advice = { version: state.version });
  asked.answer = await send("advice", state);
  if (!asked.answer) asked.failed = true;
  table.redraw();
}

function counsel(state, game) {
  const { words } = state;
  if (state.advice === "off" || !["move", "roll"].includes(state.awaiting)) return null;
  if (advice.version !== state.version && state.advice === "always") askAdvice(state);
  if (advice.version !== state.version || advice.failed) return button(words.advice, () => askAdvice(state), "green");
  if (!advice.answer) return button(words.thinking, null);
  const { outlook, moves } = advice.answer;
  if (!moves.length) return outlook.map((line) => el("p.green", line));
  const ranking = () => sheet(words.advice, moves.map((m) => button(m.label, game.follow(state, m.move), "", m.why)));
  return button(moves[0].label, ranking, "green", moves[0].why);
}

function playing(state) {
  const [{ words }, game] = [state, GAMES[state.game]];
  const act = (name) => state[name] && (() => send("act", state, { do: name }));
  const rules = () => sheet(words.rules, state.rules.map(([title, text]) => [el("h2", title), el("p", text)]));
  return [
    el(
      "div.bar",
      button(words.undo, act("undo") || null),
      button(words.redo, act("redo") || null),
      button(words.rules, rules, "dim"),
      button(words.new, () => sheet(words.new, gameButtons(state)), "dim"),
    ),
    game.board(state),
    el("h1", state.prompt),
    state.notes.filter(Boolean).map((note) => el("p.amber", note)),
    game.moves(state),
    state.entry && entry(state),
    counsel(state, game),
    !state.entry && picture(state),
    state.log.map((line) => el("p.aside", line)),
    cameraButton(state),
  ];
}

let first = true;

table.redraw = () => {
  const { state } = table;
  const parts = state.game ? playing(state) : [el("h1", "Dice Companion"), gameButtons(state)];
  document.querySelector("main").replaceWith(el("main", parts));
  if (first && sessionStorage.getItem("live")) startCamera();
  first = false;
};

follow();
