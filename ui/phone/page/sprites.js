// Keeps an element for each node of the scene, and changes only what has changed.
//
// A sprite has its `node`, its `element`, and inside that its `content`, its `control` and its `children`.

import { makeContent, setAttributes, showContent, tagFor, textOf } from "./contents.js";
import { keepFocus } from "./focus.js";
import { glide, move, prefersStillness } from "./motion.js";
import { noteControls } from "./taps.js";

const main = document.querySelector("main");
let root = null;
let keyed = new Map(); // the sprites that have keys, by their layer's key and their own
let places = new Map(); // the middle of each of those

const nameOf = (node) => node.label || textOf(node.content ?? {}) || (node.children ?? []).map(nameOf).filter(Boolean).join(" ");
const fieldIn = (node) => (node.content?.type === "Input" ? node.content.name : node.children?.map(fieldIn).find(Boolean));
const difference = (from, to) => (from && to ? [from[0] - to[0], from[1] - to[1]] : undefined);

function placesIn(node, layer, x, y, found) {
  if (node.key) found.set(`${layer} ${node.key}`, [x + node.x + node.width / 2, y + node.y + node.height / 2]);
  for (const child of node.children ?? []) placesIn(child, layer || child.key, x + node.x, y + node.y, found);
  return found;
}

function showBox(sprite, node, at) {
  const { x, y, width, height, fill, glow, edge, radius = 0, extent, opacity = 1, turn } = node;
  const look = [x, y, width, height, fill, glow, edge, radius, extent, opacity, turn].join();
  const { element } = sprite;
  if (sprite.look !== look) {
    sprite.look = look;
    element.classList.toggle("scrolls", Boolean(extent));
    element.style.setProperty("--extent", extent ? `${extent}px` : "");
    Object.assign(element.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: `${width}px`,
      height: `${height}px`,
      backgroundColor: fill ?? "",
      backgroundImage: glow ? `radial-gradient(60% 75% at 50% 25%, ${glow}, ${glow}5a 50%, ${glow}00)` : "",
      boxShadow: edge ? `inset 0 0 0 2px ${edge}` : "",
      borderRadius: `${radius}px`,
      opacity,
      transform: turn ? `rotate(${turn}deg)` : "",
    });
  }
  const button = node.control && (node.control.tap || !node.control.drag);
  const named = node.label && !button && node.content?.type !== "Input" && !at.told;
  const role = node.role === "alert" ? "alert" : named && node.role !== "dialog" ? (node.role === "image" ? "img" : "group") : null;
  setAttributes(element, {
    role,
    inert: node.inert || !opacity ? "" : null,
    tabindex: extent ? 0 : node.role === "dialog" ? -1 : null,
    "aria-label": named ? node.label : null,
    "aria-modal": node.role === "dialog" || null,
  });
}

// Keeps a sprite's content or control if it has the right tag, and else makes another.
function part(sprite, name, tag, make) {
  if (sprite[name]?.localName !== tag) {
    sprite[name]?.remove();
    sprite[name] = tag ? make(tag) : undefined;
  }
  return sprite[name];
}

function showControl(sprite, node, at, scene) {
  const { control } = node;
  const plain = control && (node.role === "backdrop" || (control.drag && !control.tap));
  const element = part(sprite, "control", control && (plain ? "div" : "button"), (tag) => document.createElement(tag));
  if (!element) return;
  const [name, disabled] = [nameOf(node), control.dimmed || !(control.tap || control.drops)];
  element.className = control.drag || control.drops ? "control drags" : "control";
  if (!plain) setAttributes(element, { "aria-label": name, "aria-pressed": control.selected, "aria-disabled": disabled || null });
  const target = (key) => keyed.get(`${at.layer} ${key}`)?.element;
  element.control = { ...control, name, target, layer: at.layer, x: at.x, y: at.y };
  if (at.reached) scene.controls.push(element.control);
}

function seeOff(sprite, at, scene) {
  const { node, element, id } = sprite;
  if (!node.leave || scene.still || scene.places.has(id)) return element.remove();
  const shift = difference(scene.placeOf(`${at.layer} ${node.leave.origin}`), places.get(id));
  const leaving = move(setAttributes(element, { inert: "" }), node, node.leave, shift, true);
  element.classList.add("leaving");
  leaving.onfinish = leaving.oncancel = () => element.remove();
}

// A node is known by its key, or else by the field that it holds, so that typing goes on undisturbed,
// or else by its place among the remaining ones.
function matchChildren(sprite, node, at, scene) {
  const [old, found] = [sprite.children, new Map()];
  let unkeyed = 0;
  for (const child of node.children ?? []) {
    const id = child.key && `${at.layer || child.key} ${child.key}`;
    const field = !id && scene.hasFields && fieldIn(child);
    let known = id || (field ? `holds ${field}` : unkeyed++);
    if (found.has(known) || scene.keyed.has(id)) known = unkeyed++;
    const match = (known === id ? keyed.get(id) : old.get(known)) ?? { children: new Map(), id: known === id && id };
    if (match.id) scene.keyed.set(id, match);
    found.set(known, { match, child });
  }
  sprite.children = new Map([...found].map(([known, { match }]) => [known, match]));
  for (const [known, gone] of old) if (!found.has(known) && gone.parent === sprite) seeOff(gone, at, scene);
  return [...found.values()];
}

// Puts elements in order. One that is in its place is not touched, since moving it would take its focus.
function arrange(parent, elements) {
  let next = parent.firstElementChild;
  for (const element of elements) {
    while (next?.classList.contains("leaving")) next = next.nextElementSibling;
    if (next === element) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}

function animate(sprite, old, sameParent, at, scene) {
  const { node, element, id } = sprite;
  if (node.enter && JSON.stringify(node.enter) !== JSON.stringify(old?.enter)) {
    move(element, node, node.enter, difference(scene.placeOf(`${at.layer} ${node.enter.origin}`), scene.places.get(id)));
  } else if (old && id && !scene.resized) {
    const shift = sameParent ? [old.x - node.x, old.y - node.y] : difference(places.get(id), scene.places.get(id));
    if (shift.some(Boolean)) glide(element, node, shift);
  }
}

// `outer` says where the parent is, whether it can be reached, and whether a screen reader has been
// `told` all that is in it by a name. An `alert` is read out from its texts, so those stay.
function show(sprite, node, parent, outer, scene) {
  const [old, sameParent] = [sprite.node, sprite.parent === parent];
  const layer = outer.layer || node.key;
  const at = { layer, x: outer.x + node.x, y: outer.y + node.y, told: outer.told, alert: outer.alert || node.role === "alert", reached: outer.reached && !node.inert && node.opacity !== 0 };
  sprite.element ??= setAttributes(document.createElement(node.role === "dialog" ? "dialog" : "div"), { class: "node", open: node.role === "dialog" ? "" : null });
  Object.assign(sprite, { node, parent });
  showBox(sprite, node, at);
  showControl(sprite, node, at, scene);
  at.told ||= node.role === "image" || (Boolean(node.control) && !at.alert);
  const heading = node.role === "heading" && !at.told && textOf(node.content) && (scene.headings++ ? "h2" : "h1");
  const content = part(sprite, "content", node.content && tagFor(node.content, heading, scene.message), makeContent);
  if (content) {
    const silent = node.content.type === "Lines" ? at.told : node.content.type !== "Input";
    showContent(setAttributes(content, { "aria-hidden": silent || null }), node, scene.message);
  }
  const children = matchChildren(sprite, node, at, scene);
  for (const { match, child } of children) show(match, child, sprite, at, scene);
  arrange(sprite.element, [content, sprite.control, ...children.map(({ match }) => match.element)].filter(Boolean));
  if (!scene.still) scene.motions.push(() => animate(sprite, old, sameParent, at, scene));
}

export function clear() {
  [root, keyed, places] = [null, new Map(), new Map()];
  main.replaceChildren();
}

// Paints a message's scene in place of the one `before`, as large as fits a window of this size.
export function paint(message, before, [width, height]) {
  const node = message.scene.root;
  if (before?.session !== message.session) clear();
  const scene = {
    message,
    still: message.scene.still || prefersStillness(),
    resized: root?.node.width !== node.width || root.node.height !== node.height,
    hasFields: Boolean(fieldIn(node)),
    places: placesIn(node, "", 0, 0, new Map()),
    placeOf: (id) => scene.places.get(id) ?? places.get(id),
    keyed: new Map(),
    controls: [],
    motions: [],
    headings: 0,
  };
  const scale = Math.min(width / node.width, height / node.height);
  Object.assign(main.style, { transform: `scale(${scale})`, width: `${node.width}px`, height: `${node.height}px` });
  keepFocus(() => {
    root ??= { children: new Map() };
    show(root, node, null, { layer: "", x: 0, y: 0, told: false, reached: true }, scene);
    arrange(main, [root.element]);
    return [...root.children.values()].filter((layer) => layer.node.role !== "alert").map(({ element }) => element);
  });
  for (const play of scene.motions) play();
  [keyed, places] = [scene.keyed, scene.places];
  noteControls(scene.controls, message, before);
}
