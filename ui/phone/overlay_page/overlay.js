// Shows the table's last roll and its score. It asks for them twice a second, and sends nothing.

const MANY = 20;
const part = (id) => document.getElementById(id);

function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function shape({ kind, points, fill, stroke, stroke_width, radius }) {
  const look = { fill: fill || "none", stroke: stroke || "none", "stroke-width": stroke_width };
  if (kind !== "box") return svg("polygon", { points: points.join(" "), ...look });
  const [[x, y], [right, bottom]] = points;
  return svg("rect", { x, y, width: right - x, height: bottom - y, rx: radius, ...look });
}

function die({ shapes, numeral: [text, size, y] }) {
  const [whole, label] = [
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }),
    svg("text", { x: 50, y, "font-size": size }),
  ];
  label.textContent = text;
  whole.append(...shapes.map(shape), label);
  return whole;
}

function line(textContent) {
  return Object.assign(document.createElement("p"), { textContent });
}

let drawnDice = "";

function show({ number = 0, caption = "", dice = [], result = "", score = [] }) {
  part("roll").hidden = !dice.length;
  part("caption").textContent = caption;
  part("result").textContent = result;
  part("score").hidden = !score.length;
  part("score").replaceChildren(...score.map(line));
  const wanted = JSON.stringify([number, dice]);
  if (wanted !== drawnDice) {
    drawnDice = wanted;
    part("dice").classList.toggle("many", dice.length > MANY);
    part("dice").replaceChildren(...dice.map(die));
  }
}

async function follow() {
  try {
    show(await (await fetch("now")).json());
  } catch {
    show({}); // the app is closed, or the overlay is switched off
  }
  setTimeout(follow, 500);
}

follow();
