// A line chart. Each line carries its name, so colour is never the only clue.

const TONES = ["cyan", "pink", "green", "amber", "text", "red"];
const [LEFT, WIDTH, HEIGHT, LINE] = [40, 200, 150, 14];

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function chart({ names, lines, top, unit }) {
  const y = (value) => HEIGHT * (1 - Math.min(1, value / top));
  const axis = [0, top / 2, top].flatMap((value) => [
    svg("polyline", { class: "edge", points: `${LEFT},${y(value)} ${LEFT + WIDTH},${y(value)}` }),
    svg("text", { class: "dim", x: 0, y: y(value) + 4 }, `${value}${unit}`),
  ]);
  let floor = -LINE;
  const ranked = lines.map((line, at) => [line, at]).sort(([a], [b]) => b.at(-1) - a.at(-1));
  const drawn = ranked.flatMap(([line, at], rank) => {
    const points = line.map((value, n) => `${LEFT + (WIDTH * n) / Math.max(1, line.length - 1)},${y(value)}`);
    floor = Math.min(Math.max(y(line.at(-1)), floor + LINE), HEIGHT - LINE * (ranked.length - rank - 1));
    return [
      svg("polyline", { class: TONES[at], points: points.join(" ") }),
      svg("text", { class: TONES[at], x: LEFT + WIDTH + 5, y: floor + 4 }, names[at].slice(0, 9)),
    ];
  });
  return svg("svg", { viewBox: `0 -10 320 ${HEIGHT + 20}`, role: "img" }, ...axis, ...drawn);
}
