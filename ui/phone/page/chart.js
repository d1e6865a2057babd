// A line chart. Each line ends in its number in the legend, so colour is never the only clue.

import { el } from "./parts.js";

const TONES = ["cyan", "pink", "green", "amber", "text", "red"];
const [LEFT, WIDTH, WHOLE, HEIGHT, LINE] = [36, 266, 320, 130, 13];

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// With `seek`, a finger on the chart calls it with a point's number, and `mark` shows that point.
export function seekableChart({ names, lines, top, unit }, seek) {
  const tone = (at) => TONES[at % TONES.length];
  const x = (n, line = lines[0]) => LEFT + (WIDTH * n) / Math.max(1, line.length - 1);
  const y = (value) => HEIGHT * (1 - Math.min(1, value / top));
  const axis = [0, top / 2, top].flatMap((value) => [
    svg("polyline", { class: "edge", points: `${LEFT},${y(value)} ${LEFT + WIDTH},${y(value)}` }),
    svg("text", { class: "dim", x: 0, y: y(value) + 4 }, `${value}${unit}`),
  ]);
  let floor = -LINE;
  const ranked = lines.map((line, at) => [line, at]).sort(([a], [b]) => b.at(-1) - a.at(-1));
  const drawn = ranked.flatMap(([line, at], rank) => {
    const points = line.map((value, n) => `${x(n, line)},${y(value)}`);
    floor = Math.min(Math.max(y(line.at(-1)), floor + LINE), HEIGHT - LINE * (ranked.length - rank - 1));
    return [
      svg("polyline", { class: tone(at), points: points.join(" ") }),
      svg("text", { class: tone(at), x: LEFT + WIDTH + 5, y: floor + 4 }, at + 1),
    ];
  });
  const cursor = svg("polyline", { class: "dim" });
  const plot = svg("svg", { viewBox: `0 -10 ${WHOLE} ${HEIGHT + 20}`, role: "img" }, ...axis, cursor, ...drawn);
  const follow = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    seek(Math.round((((clientX - left) * WHOLE) / width - LEFT) / (x(1) - LEFT)));
  };
  if (seek) Object.assign(plot, { onclick: follow, onpointermove: (event) => event.buttons && follow(event) });
  const legend = el("div.flow.legend", names.map((name, at) => el(`p.aside.${tone(at)}`, `${at + 1} ${name}`)));
  const mark = (n) => cursor.setAttribute("points", `${x(n)},-10 ${x(n)},${HEIGHT + 10}`);
  return Object.assign(el("div.stack", plot, legend), { mark });
}

export const chart = (block) => seekableChart(block);
