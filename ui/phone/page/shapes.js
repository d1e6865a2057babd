// Turns a Figure's shapes into SVG paths, which a canvas can draw too.

export function roundedBox(left, top, right, bottom, radius = 0) {
  const r = Math.min(radius, (right - left) / 2, (bottom - top) / 2);
  const turn = (x, y) => (r > 0 ? `a${r} ${r} 0 0 1 ${x * r} ${y * r}` : "");
  return `M${left + r} ${top}H${right - r}${turn(1, 1)}V${bottom - r}${turn(-1, 1)}H${left + r}${turn(-1, -1)}V${top + r}${turn(1, -1)}Z`;
}

// Boxes of one colour that follow each other become one path, so that no seam shows between them.
export function pathsOf(shapes) {
  const paths = [];
  for (const { kind, points, fill, stroke, stroke_width: width = 2, radius, dashed } of shapes) {
    const d = kind === "box" ? roundedBox(...points.flat(), radius) : `M${points.join("L")}${kind === "polygon" ? "Z" : ""}`;
    const plain = kind === "box" && !stroke && fill;
    if (plain && paths.at(-1)?.plain === plain) paths.at(-1).d += d;
    else if (points.length > 0) paths.push({ d, plain, fill, stroke, width, dashes: dashed ? [3 * width] : [] });
  }
  return paths;
}
