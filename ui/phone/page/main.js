// Draws the table's state, whole, each time it changes.

import { acting, draw } from "./blocks.js";
import { cameraControls, isCamera, startCamera, stopCamera } from "./camera.js";
import { attend } from "./device.js";
import { table } from "./link.js";
import { gmButtons, languageChoice, openMenu, roleButton, runsTable, savedGamesButton } from "./menu.js";
import { button, closeOutdatedSheet, el, sheet } from "./parts.js";
import { picture } from "./picture.js";
import { runsScreen, showsRuns, tellEndings } from "./runs.js";
import { gameButtons } from "./setup.js";
import { announce } from "./speech.js";
import { follow } from "./stream.js";
import { replace, whenFingerIsUp } from "./taps.js";

const TITLE = "Dice Companion";

const joining = (state) => el("main", el("h1", TITLE), el("h2", state.words.whoAreYou), draw(state.roles), languageChoice(state));

function starting(state) {
  const choices = runsTable(state.role) ? [gameButtons(state), gmButtons(state), savedGamesButton(state)] : [el("p", state.words.noGame), draw(state.learning)];
  return el("main", el("h1", TITLE), draw(state.trouble), choices, roleButton(state), languageChoice(state));
}

function playing(state) {
  const { words, role, view } = state;
  const { stamp } = view;
  const newGame = () => sheet(words.new, [gameButtons(table.state), savedGamesButton(table.state)]);
  const bar = el(
    "div.bar",
    role.kind !== "watcher" && [
      acting(el("button", words.undo), view.can_undo && { type: "Undo" }, stamp),
      acting(el("button", words.redo), view.can_redo && { type: "Redo" }, stamp),
    ],
    button(words.menu, () => openMenu(table.state), "dim"),
    runsTable(role) && button(words.new, newGame, "dim"),
  );
  const pictured = view.picture && !(isCamera() && view.picture.live);
  const seen = [pictured && picture(view.picture, state.picture, stamp), view.camera && el("p.aside.dim.center", view.camera)];
  const footer = view.footer.length > 0 && el("footer.stack", draw(view.footer, stamp));
  const moves = [el(view.your_turn ? "h1.yours" : "h1", view.prompt), draw(view.panel, stamp), role.films && !isCamera() && cameraControls(state)];
  return el(
    `main.playing.${view.asking ? "asking" : ""}`,
    el("section.top", isCamera() && cameraControls(state), bar, draw(state.trouble, stamp)),
    el("section.board", draw(view.board, stamp)),
    el("section.seen", seen),
    el("section.moves", moves),
    footer,
  );
}

// What someone is typing in the old tree goes on in the new one.
function carryTyping(fields, fresh, focused) {
  for (const old of fields) {
    const field = fresh.querySelector(`input[name="${old.name}"]`);
    if (field && old.value !== old.defaultValue) field.value = old.value;
    if (field && old === focused) field.focus({ preventScroll: true });
  }
}

let drawn = null;

function redraw() {
  const [{ state }, old] = [table, document.querySelector("main")];
  const [{ view }, before, focused] = [state, drawn, document.activeElement];
  const fresh = !state.role ? joining(state) : showsRuns(state) ? runsScreen(state) : view ? playing(state) : starting(state);
  const interrupted = state.interruptions !== before?.interruptions;
  drawn = state;
  document.documentElement.lang = state.language.replace("_", "-");
  closeOutdatedSheet(view?.stamp);
  replace(old, fresh, (key) => interrupted && key.startsWith("game"));
  carryTyping(old.querySelectorAll("input[name]"), fresh, focused);
  if (view?.asking && interrupted) fresh.querySelector(".moves h1").scrollIntoView();
  if (view) announce(state);
  attend(view);
  tellEndings(state, before);
  if (isCamera() && !state.role?.films) stopCamera();
  if (!before && sessionStorage.getItem("live")) startCamera();
}

table.redraw = () => whenFingerIsUp(redraw);
follow();
