// Paints a node and its children into a PNG file.

import { trimmed } from "./contents.js";
import { pathsOf, roundedBox } from "./shapes.js";

const SHARPNESS = 2; // pixels for each point
const [LINE_HEIGHT, BASELINE, ICON_SIZE, ICON_BASELINE] = [1.25, 0.98, 1.2, 1.15]; // in font sizes

const fontOf = ({ icon }, { size, bold }) => (icon ? `${size * ICON_SIZE}px ${icon}` : `${bold ? "bold " : ""}${size}px Play, Chinese, sans-serif`);

function* fontsLoading({ content, children = [] }) {
  if (content?.type === "Lines") yield* content.lines.flat().map((span) => document.fonts.load(fontOf(span, content), span.text));
  for (const child of children) yield* fontsLoading(child);
}

function paintLines(pen, text, { width, height }) {
  const { lines, size, align } = text;
  lines.map(trimmed).forEach((line, at) => {
    const top = height / 2 + (at - lines.length / 2) * size * LINE_HEIGHT;
    const widths = line.map((span) => Object.assign(pen, { font: fontOf(span, text) }).measureText(span.text).width);
    let x = (width - widths.reduce((sum, one) => sum + one, 0)) * ({ center: 0.5, right: 1 }[align] ?? 0);
    line.forEach((span, n) => {
      Object.assign(pen, { font: fontOf(span, text), fillStyle: span.colour });
      pen.fillText(span.text, x, top + size * (span.icon ? ICON_BASELINE : BASELINE));
      x += widths[n];
    });
  });
}

function paintFigure(pen, { shapes, size }, { width, height }) {
  pen.scale(width / size[0], height / size[1]);
  for (const { d, fill, stroke, width: lineWidth, dashes } of pathsOf(shapes)) {
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth, lineJoin: "round" }).setLineDash(dashes);
    if (fill) pen.fill(new Path2D(d));
    if (stroke) pen.stroke(new Path2D(d));
  }
}

function paintBox(pen, { width, height, fill, glow, edge, radius }) {
  const box = new Path2D(roundedBox(0, 0, width, height, radius));
  pen.clip(box);
  if (fill) Object.assign(pen, { fillStyle: fill }).fill(box);
  if (edge) Object.assign(pen, { strokeStyle: edge, lineWidth: 4 }).stroke(box);
  if (!glow) return;
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
  for (const [at, colour] of [glow, `${glow}5a`, `${glow}00`].entries()) light.addColorStop(at / 2, colour);
  pen.transform(0.6 * width, 0, 0, 0.75 * height, width / 2, height / 4);
  Object.assign(pen, { fillStyle: light }).fillRect(-1, -1, 2, 2);
}

function apart(pen, paint, ...given) {
  pen.save();
  paint(pen, ...given);
  pen.restore();
}

function paintNode(pen, node) {
  const { x, y, width, height, content, turn = 0, opacity = 1, children = [] } = node;
  pen.translate(x + width / 2, y + height / 2);
  pen.rotate((turn * Math.PI) / 180);
  pen.translate(-width / 2, -height / 2);
  pen.globalAlpha *= opacity;
  apart(pen, paintBox, node);
  if (content?.type === "Lines") apart(pen, paintLines, content, node);
  if (content?.type === "Figure") apart(pen, paintFigure, content, node);
  for (const child of children) apart(pen, paintNode, child);
}

export async function snapshot(node) {
  await Promise.allSettled(fontsLoading(node));
  const canvas = Object.assign(document.createElement("canvas"), { width: node.width * SHARPNESS, height: node.height * SHARPNESS });
  const pen = canvas.getContext("2d");
  pen.scale(SHARPNESS, SHARPNESS);
  paintNode(pen, node);
  return new Promise((done) => canvas.toBlob(done));
}
