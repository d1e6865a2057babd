// Places to type. A scene's value goes into one only if that scene knows all that was typed there.

import { answeredIn, send } from "./commands.js";

export function makeField(field) {
  Object.assign(field, { autocomplete: "off", spellcheck: false, typed: 0, composing: false });
  field.addEventListener("input", () => {
    field.typed = send({ type: "Typed", name: field.name, value: field.value }, { series: field });
  });
  for (const event of ["compositionstart", "compositionend"]) {
    field.addEventListener(event, () => Object.assign(field, { composing: event === "compositionstart" }));
  }
  field.addEventListener("keydown", (event) => {
    const choosingWord = event.isComposing || event.keyCode === 229; // Safari's sign of an input method
    const submits = field.localName === "input" || event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || choosingWord || !submits || event.repeat) return;
    event.preventDefault();
    if (field.submit) send(field.submit);
    else field.blur();
  });
  return field;
}

export function showField(field, { name, value, hint = "", kind, size = 16, submit }, label, message) {
  const wanted = { name, submit, placeholder: hint, inputMode: kind === "number" ? "numeric" : "text" };
  if (field.localName === "input") wanted.type = kind === "secret" ? "password" : "text";
  if (!field.composing && answeredIn(message) >= field.typed) wanted.value = value;
  for (const [property, now] of Object.entries(wanted)) if (field[property] !== now) field[property] = now;
  field.setAttribute("aria-label", label ?? hint);
  field.style.fontSize = `${size}px`;
}
