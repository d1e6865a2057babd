// The menu, and the choices that belong to this device: its role and its language.

import { acting, draw } from "./blocks.js";
import { address } from "./link.js";
import { button, closeSheet, el, input, sheet } from "./parts.js";
import { runsButton } from "./runs.js";
import { speechSwitch } from "./speech.js";
import { follow } from "./stream.js";

const command = (label, action, stamp) => acting(el("button", label), action, stamp);

export const runsTable = ({ kind }) => kind === "table" || kind === "host";
export const gmButtons = (state) => state.runs && [command(state.words.seats, { type: "ShowSeats" }), runsButton(state)];
export const savedGamesButton = ({ words, view }) => command(words.saved, { type: "ShowSavedGames" }, view?.stamp);

export function languageChoice({ words, language, languages }) {
  const options = Object.entries(languages).map(([value, textContent]) => input("option", { value, textContent }));
  const list = Object.assign(el("select", options), { value: language });
  list.onchange = () => {
    localStorage.setItem("language", list.value);
    closeSheet();
    follow();
  };
  return el("label", words.language, list);
}

export const roleButton = ({ words, role, roles }) =>
  roles.length > 0 && button(words.whoAreYou, () => sheet(words.whoAreYou, draw(roles)), "dim", role.label);

export function openMenu(state) {
  const { words, role, view } = state;
  sheet(words.menu, [
    el(
      "div.grid",
      command(words.log, { type: "ShowLog" }, view.stamp),
      command(words.review, { type: "Open", what: "review" }),
      runsTable(role) && savedGamesButton(state),
      gmButtons(state),
    ),
    draw(view.menu, view.stamp),
    command(words.export, { type: "Open", what: "export" }),
    button(words.card, () => window.open(address("action-card.pdf"))),
    roleButton(state),
    speechSwitch(state),
    languageChoice(state),
  ]);
}
