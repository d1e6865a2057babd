// Draws the table's state, whole, each time it changes.

import { draw, tapping } from "./blocks.js";
import { cameraButton, startCamera } from "./camera.js";
import { follow, table } from "./link.js";
import { button, el, sheet } from "./parts.js";
import { picture } from "./picture.js";
import { gameButtons } from "./setup.js";
import { announce, speechSwitch } from "./speech.js";

function menu(state) {
  const { words, view } = state;
  const card = button(words.card, () => window.open("action-card.pdf"));
  sheet(words.menu, draw(view.menu, view.stamp), card, speechSwitch(state));
}

function playing(state) {
  const { words, view } = state;
  const { stamp } = view;
  const bar = el(
    "div.bar",
    button(words.undo, view.can_undo && tapping({ type: "Undo" }, stamp)),
    button(words.redo, view.can_redo && tapping({ type: "Redo" }, stamp)),
    button(words.menu, () => menu(table.state), "dim"),
    button(words.new, () => sheet(words.new, gameButtons(state)), "dim"),
  );
  const seen = [view.picture && picture(view.picture, state.picture, stamp), view.camera && el("p.aside.dim.center", view.camera)];
  const moves = [el("h1", view.prompt), draw(view.panel, stamp), cameraButton(state)];
  const look = view.asking ? "asking" : "";
  const footer = view.footer.length > 0 && el("footer.stack", draw(view.footer, stamp));
  return el(`main.playing.${look}`, bar, el("section", draw(view.board, stamp)), el("section.seen", seen), el("section.moves", moves, footer));
}

let first = true;

table.redraw = () => {
  const { state } = table;
  document.documentElement.lang = state.language;
  const main = state.view ? playing(state) : el("main", el("h1", "Dice Companion"), gameButtons(state));
  document.querySelector("main").replaceWith(main);
  if (state.view) announce(state);
  if (first && sessionStorage.getItem("live")) startCamera();
  first = false;
};

follow();
