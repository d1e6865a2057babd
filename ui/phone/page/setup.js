// Starting a game from the page, by its form.

import { draw as drawBlocks, perform } from "./blocks.js";
import { address, request, send, sleep, table } from "./link.js";
import { button, closeSheet, el, input, sheet } from "./parts.js";
import { whenFingerIsUp } from "./taps.js";

const TYPING = 250; // ms of quiet, after which a live form is sent in
const WAITING = 400; // ms between asking again, while the table is working something out

// Each draws a field. `form` has the answers, `set` for a change that needs no redrawing, and `redraw`.
const FIELDS = {
  TextField({ name, label, hint, lines }, form) {
    const text = lines > 1 ? input("textarea", { rows: lines }) : el("input");
    Object.assign(text, { name, value: form.answers[name], placeholder: hint ?? "", ariaLabel: label ?? hint });
    text.oninput = () => form.set(name, text.value);
    return el("label", label, text);
  },

  Text: ({ say, style, tone }) => el(`p.${style}.${tone}`, say),

  Buttons({ buttons, least }, form) {
    const drawn = buttons.map(({ label, answers, detail, tone, solid, prints }) => {
      const act = () => (prints ? form.print() : form.redraw(Object.fromEntries(answers)));
      return button(label, act, `${tone}.${solid ? "solid" : ""}`, detail);
    });
    const grid = el("div.grid", drawn);
    grid.style.setProperty("--least", `${least}px`);
    return grid;
  },

  CountField({ name, label, low, high }, form) {
    const count = input("input", { type: "number", name, value: form.answers[name], min: low, max: high });
    count.oninput = () => form.set(name, count.value);
    if (low >= 0 || form.narrow) return el("label", label, count);
    const step = (sign, by) => {
      const stepped = input("button", { type: "button", textContent: sign });
      stepped.onclick = () => {
        count.value = Math.min(high, Math.max(low, Number(count.value) + by));
        form.set(name, count.value);
      };
      return stepped;
    };
    count.ariaLabel = label;
    return el("div", label, el("div.row", step("−", -1), count, step("+", 1))); // a phone's number pad may have no minus
  },

  ChoiceField({ name, label, options, several, rows_of }, form) {
    const chosen = form.answers[name].split(",");
    if (several) {
      const boxes = options.map(({ value }) => input("input", { type: "checkbox", value, checked: chosen.includes(value) }));
      const read = () => boxes.filter((box) => box.checked).map((box) => box.value).join();
      for (const box of boxes) box.onchange = () => form.redraw({ [name]: read() });
      const ticks = boxes.map((box, at) => el("label.check", box, options[at].label));
      return [label && el("h2", label), options.every((option) => option.label.length < 20) ? el("div.grid", ticks) : ticks];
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

  RowsField({ name, label, rows, least, add, roster }, form) {
    const used = form.rows(name);
    const filled = (row) => row.map((field) => form.answers[field.name]);
    const blank = rows[0].map((field, n) => field.options?.[0].value ?? (n ? field.value : ""));
    // Makes these the rows, each given as one that there is or as a list of answers. A choice of a row goes with it.
    const arrange = (wanted) => {
      const lists = wanted.map((row) => (used.includes(row) ? filled(row) : row));
      const moved = rows.flatMap((row, at) => row.map((field, n) => [field.name, (lists[at] ?? blank)[n]]));
      const chosen = form.choicesOf(name).map((choice) => {
        const at = wanted.indexOf(used[form.answers[choice.name]]);
        return [choice.name, at < 0 ? choice.options[0].value : `${at}`];
      });
      form.redraw({ ...Object.fromEntries([...moved, ...chosen]), [name]: `${Math.max(least, lists.length)}` });
    };
    const without = (gone) => used.filter((_, at) => at !== gone);
    const moveUp = (at) => arrange([...without(at).slice(0, at - 1), used[at], ...without(at).slice(at - 1)]);
    const row = (fields, at) => {
      const up = button("↑", at > 0 && (() => moveUp(at)), "dim");
      const cross = button("×", used.length > least && (() => arrange(without(at))), "dim");
      [up.ariaLabel, cross.ariaLabel] = [table.state.words.up, table.state.words.remove];
      return el("div.seat-row", el("div.grid", drawFields(fields, { ...form, narrow: true })), up, cross);
    };
    const seatOf = (who) => used.findIndex(([first]) => form.answers[first.name].trim().toLowerCase() === who.toLowerCase());
    const toggle = (who) => {
      const [lists, free] = [[...used], seatOf("")];
      if (seatOf(who) >= 0) return arrange(without(seatOf(who)));
      lists[free < 0 ? lists.length : free] = [who, ...blank.slice(1)];
      if (lists.length <= rows.length) arrange(lists);
    };
    const names = el("div.flow", roster.map((who) => button(who, () => toggle(who), seatOf(who) < 0 ? "" : "solid")));
    const more = used.length < rows.length && (() => form.redraw({ [name]: `${used.length + 1}` }));
    return [el("h2", label), roster.length > 0 && names, used.map(row), button(add, more)];
  },
};

const drawFields = (fields, form) =>
  fields.filter(({ shown_if }) => !shown_if || form.answers[shown_if]).map((field) => FIELDS[field.type](field, form));

// Where this device keeps a live form's answers, so that closing it or a reload loses nothing.
const storeOf = (game) => `form ${location.pathname} ${table.state.role.kind} ${game}`;

// Draws the fields. One that has not changed keeps its node, and so the focus and the keyboard.
function show(body, fields, form) {
  const old = new Map([...body.children].map((node) => [node.key, node]));
  const nodes = fields.map((field) => {
    const typed = ["TextField", "CountField"].includes(field.type);
    const key = JSON.stringify([field, typed || form.answers[field.name], form.answers[field.shown_if]]);
    const kept = form.live && old.get(key);
    old.delete(key);
    return kept || Object.assign(el("div.stack", drawFields([field], form)), { key });
  });
  for (const node of [...body.children]) if (!nodes.includes(node)) node.remove();
  for (const [at, node] of nodes.entries()) if (node !== body.children[at]) body.insertBefore(node, body.children[at] ?? null);
  for (const node of nodes) node.hidden = !node.childElementCount;
  for (const field of body.querySelectorAll("input[name], textarea")) {
    if (field.value !== form.answers[field.name]) field.value = form.answers[field.name];
  }
}

// The rules fold out above a form, so that nothing typed is lost, and follow its house rules.
function rulesOf(game, answers, body) {
  const text = el("div.stack");
  const rules = el("details", el("summary", table.state.words.rules), text);
  const fill = async () => {
    const answer = rules.open && (await send({ type: "ShowRulesOf", game, answers }));
    if (answer) text.replaceChildren(...drawBlocks(answer.dialog.blocks));
  };
  rules.ontoggle = fill;
  body.addEventListener("change", fill);
  return rules;
}

// `usual` is the command that takes the answers, and `given` are the first of them.
export async function setUp({ id, name }, usual = "StartGame", given = JSON.parse(localStorage.getItem(storeOf(id))) ?? {}) {
  const ask = (answers) => request(address(`form/${id}`), JSON.stringify(answers));
  let view = (await ask(given)) ?? (!given.like && (await ask({}))); // what was kept may have been too large
  if (!view) return;
  const { answers, live } = view;
  const [body, summary] = [el("form.stack"), el("p.strong.center")];
  const footer = el("footer.stack", summary);
  const store = storeOf(id);
  let [changes, started] = [0, false];
  const keep = (kept) => live && !given.like && !started && localStorage.setItem(store, JSON.stringify(kept));
  let asking = Promise.resolve();

  function draw() {
    form.onChange = [];
    show(body, view.fields, form);
    [summary.textContent, footer.hidden] = [view.summary, !view.can_start];
    if (view.pending) refresh(WAITING);
  }

  // Sends the answers in, unless they change again first. What has been answered since then stands.
  async function refresh(after) {
    const change = ++changes;
    if (after) await sleep(after);
    if (change !== changes || !body.isConnected || !body.closest("dialog").open) return;
    asking = asking.then(async () => {
      const sent = { ...answers };
      sent.do = form.asked.shift() ?? "";
      const fresh = await ask(sent);
      if (!fresh) return;
      for (const [key, answer] of Object.entries(fresh.answers)) if (answers[key] === sent[key]) answers[key] = answer;
      view = fresh;
      keep(answers);
      whenFingerIsUp(draw, "form");
    });
    await asking;
  }

  const form = {
    answers,
    live,
    asked: [], // what buttons have asked to have done, each once
    onChange: [],
    rows: (name) => view.fields.find((field) => field.name === name)?.rows.slice(0, answers[name]) ?? [],
    choicesOf: (name) => view.fields.filter((field) => field.rows_of === name),
    set(name, answer) {
      answers[name] = answer;
      keep(answers);
      for (const update of form.onChange) update();
      if (live) refresh(TYPING);
    },
    redraw({ do: asked, ...given }) {
      Object.assign(answers, given);
      if (asked) form.asked.push(asked);
      live ? refresh() : draw();
    },
    print: () => window.open(address(`form/${id}/page.pdf`)),
  };
  const stamp = table.state.view?.stamp;
  const start = async (type) => {
    await (live ? refresh() : asking);
    const hints = view.fields.flatMap((field) => field.rows?.flat() ?? field).filter((field) => field.hint && !answers[field.name].trim());
    const all = { ...answers, ...Object.fromEntries(hints.map((field) => [field.name, field.hint])) };
    const answer = body.reportValidity() && (await send({ type, game: id, answers: all }, stamp));
    if (!answer) return;
    keep(view.kept);
    started = true;
    answer.dialog ? perform(answer.dialog) : closeSheet();
  };
  body.onsubmit = (event) => event.preventDefault();
  const { words, runs } = table.state;
  const handOut = runs?.game === id && button(words.handToPhone, () => start("HandOut"), usual === "HandOut" ? "solid.pink" : "pink");
  footer.append(el("div.grid", usual === "StartGame" && button(words.start, () => start("StartGame"), "solid.green"), handOut));
  sheet(name, [rulesOf(id, answers, body), body, footer]);
  draw();
}

export function gameButtons({ games, learning, view, words }) {
  const buttons = games.map((game) => button(game.name, () => setUp(game), `solid.${game.tone}`, game.blurb));
  return [view?.kept && !view.over && el("p.strong.amber", words.inProgress), buttons, drawBlocks(learning)];
}
