// Each game's board and moves.

import { send, table } from "./link.js";
import { button, closing, die, el, input, once, sheet, times } from "./parts.js";

const mover = (state, move) => once(closing(() => send("act", state, { do: "move", move })));

export const inSecurity = {
  board: (state) =>
    state.players.map(({ name, secrets, access }, seat) =>
      el(
        `div.card.player.${state.active.includes(seat) ? "pink" : ""}`,
        el("b", name),
        el("strong", secrets),
        die(access, 6),
        el("div.track", times(state.goal, (n) => el(n < secrets ? "i.on" : "i"))),
      ),
    ),

  moves(state) {
    const offer = ({ title, effect, choices }) => {
      const options = () => choices.map((c) => button(c.label, mover(state, c.move), "", c.effect));
      const action = choices.length > 1 ? () => sheet(title, el("div.grid", options())) : mover(state, choices[0].move);
      return button(title, action, "offer", effect);
    };
    return state.awaiting === "move" && [
      el("div.flow.pool", state.pool.map((value) => die(value, 6))),
      el("div.grid", state.offers.map(offer)),
      state.unavailable.map((why) => el("p.aside", why)),
    ];
  },

  follow: mover,
};

// The round that this phone is arranging. It outlasts a reload, but not the position.
function round(state) {
  const kept = JSON.parse(sessionStorage.getItem("round"));
  return kept?.version === state.version ? kept.round : state.round;
}

async function arrange(state, changes) {
  const { place, selected } = round(state);
  const answer = await send("arrange", state, { place, selected: selected ?? 0, ...changes });
  if (answer) sessionStorage.setItem("round", JSON.stringify({ version: state.version, round: answer }));
  table.redraw();
}

function wall(state, { index, title, status, encryption, value, kept, added, bypassed, target, hint }) {
  const look = (n) => (bypassed ? "done" : n < kept ? "" : "added");
  const card = el(
    `button.card.wall.${bypassed ? "green" : target ? "amber" : ""}`,
    el("span.spread", `${title}  ${kept + added}/${encryption}`, el("small", status)),
    el("span.flow", times(encryption, (n) => die(n < kept + added ? value : 0, 10, look(n)))),
    target && el("small", hint),
  );
  if (state.awaiting === "move") card.onclick = () => arrange(state, { wall: index });
  return card;
}

function placing(state) {
  const { place, groups, selected, forecast, locks, confirm } = round(state);
  const group = ([value, count]) => {
    const select = () => arrange(state, { selected: value === selected ? 0 : value });
    return button([die(value, 10, value === selected ? "doubt" : ""), `×${count}`], select, "bare");
  };
  return [
    el("div.flow.groups", groups.map(group)),
    el("p.aside", state.words.tapGroup),
    el("div.card", forecast.map((line, n) => el(locks && !n ? "p.red" : "p", line))),
    button(confirm, mover(state, place), locks ? "solid.red" : "solid.green"),
    place !== "pass" && button(state.words.takeBack, () => arrange(state, { place: "pass" }), "dim"),
  ];
}

function asking(label, value, verb, action) {
  const field = input("input", { type: "number", value, min: 0 });
  return el("div.card.amber", el("label", label, field), button(verb, () => action(Number(field.value))));
}

function report({ report: lines, words }) {
  const text = input("textarea", { value: lines.join("\n"), rows: lines.length + 1, readOnly: true });
  const copy = () => {
    text.select();
    document.execCommand("copy"); // the newer clipboard needs HTTPS
  };
  return [text, button(words.copy, copy, "solid")];
}

export const intrusion = {
  board: (state) =>
    round(state).kernels.map(({ title, status, devices, walls }) => [
      el("h2", `${title}: ${status}`),
      el("p.aside", devices),
      walls.map((one) => wall(state, one)),
    ]),

  moves(state) {
    const { words, awaiting } = state;
    const act = (fields) => send("act", state, fields);
    const leave = () =>
      sheet(words.disconnect, el("p", words.noReward), button(words.disconnectNow, mover(state, "disconnect"), "red"));
    return [
      awaiting === "roll" && !state.owned &&
        asking(words.owned, state.entry.wanted, words.thatMany, (value) => act({ do: "owned", value })),
      awaiting === "roll" && el("div.flow.small", state.pool.map((value) => die(value, 10))),
      awaiting === "move" && placing(state),
      awaiting === "backtrace" &&
        asking(words.tier, state.tier, words.recordIt, (tier) => act({ do: "move", move: `backtrace ${tier}` })),
      state.report && report(state),
      state.mayDisconnect && button(words.disconnect, leave, "red"),
    ];
  },

  follow: (state, place) => closing(() => arrange(state, { place, selected: 0 })),
};
