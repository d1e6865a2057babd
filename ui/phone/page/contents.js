// Makes the element that shows a node's content. Text only ever goes into text nodes and attributes.

import { makeField, showField } from "./fields.js";
import { isLive, makeLive, showLive, showPhoto } from "./photos.js";
import { pathsOf } from "./shapes.js";

const SVG = "http://www.w3.org/2000/svg";
const JUSTIFIED = { left: "flex-start", center: "center", right: "flex-end" };

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
  }
  return element;
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function textOf({ type, whole, lines }) {
  if (type !== "Lines") return "";
  return whole ?? lines.flatMap((line) => line.map(({ icon, spoken, text }) => (icon ? (spoken ?? "") : text))).join("");
}

// Returns a line's spans without the spaces at its end, which would push it off centre.
export const trimmed = (line) => line.map((span, at) => (at === line.length - 1 ? { ...span, text: span.text.trimEnd() } : span));

function spanElement({ text, colour, icon, spoken }) {
  const span = element("span", icon ? "icon" : "", text);
  Object.assign(span.style, { color: colour, fontFamily: icon ?? "" });
  return icon ? setAttributes(span, spoken ? { role: "img", "aria-label": spoken } : { "aria-hidden": true }) : span;
}

function showLines(target, { lines, size, bold, align = "left", whole }) {
  const spans = lines.flatMap((line, at) => [at ? "\n" : "", ...trimmed(line).map(spanElement)]);
  const seen = setAttributes(element("span", "", ...spans), { "aria-hidden": whole && true });
  Object.assign(target.style, { fontSize: `${size}px`, fontWeight: bold ? "bold" : "normal", textAlign: align, justifyContent: JUSTIFIED[align] });
  target.replaceChildren(seen, whole ? element("span", "unseen", whole) : "");
}

function showFigure(target, { shapes, size }) {
  setAttributes(target, { class: "content", viewBox: `0 0 ${size.join(" ")}`, preserveAspectRatio: "none" });
  const path = ({ d, fill = "none", stroke, width, dashes }) => {
    const line = stroke && { stroke, "stroke-width": width, "stroke-dasharray": dashes[0], "stroke-linejoin": "round" };
    return setAttributes(document.createElementNS(SVG, "path"), { d, fill, ...line });
  };
  target.replaceChildren(...pathsOf(shapes).map(path));
}

// Returns the tag of the element that shows a content. `heading` is its tag if it is one.
export function tagFor(content, heading, message) {
  const { type, lines } = content;
  if (type === "Photo") return isLive(content, message) ? "div" : "canvas";
  if (type === "Input") return lines > 1 ? "textarea" : "input";
  return { Lines: heading || "p", Figure: "svg" }[type];
}

export function makeContent(tag) {
  if (tag === "svg") return document.createElementNS(SVG, tag);
  if (tag === "input" || tag === "textarea") return makeField(element(tag, "content field"));
  if (tag === "div") return makeLive(element(tag, "content live"));
  return element(tag, tag === "canvas" ? "content" : "content lines");
}

export function showContent(target, node, message) {
  const { content, label } = node;
  if (content.type === "Input") return showField(target, content, label, message);
  if (content.type === "Photo") return isLive(content, message) ? showLive(target, node, message.camera) : showPhoto(target, content);
  const look = JSON.stringify(content);
  if (target.look !== look) (content.type === "Lines" ? showLines : showFigure)(target, content);
  target.look = look;
}
