// The table's picture, cropped to the dice, with a label beside each.

import { acting } from "./blocks.js";
import { address } from "./link.js";
import { el, input } from "./parts.js";

const image = input("img", { alt: "" }); // kept across redraws, so that it does not flash

export function picture({ crop, marks, action }, number, stamp) {
  const [width, height] = [crop[2] - crop[0], crop[3] - crop[1]];
  const placed = (node, [left, top, right, bottom]) => {
    const percent = (length, whole) => `${(100 * length) / whole}%`;
    Object.assign(node.style, {
      left: percent(left - crop[0], width),
      top: percent(top - crop[1], height),
      width: percent(right - left, width),
      height: percent(bottom - top, height),
      fontSize: `${(85 * (bottom - top)) / height}cqh`,
    });
    return node;
  };
  const src = address("picture", { n: number });
  if (image.getAttribute("src") !== src) image.src = src;
  const figure = el(
    "figure",
    image,
    action && acting(input("button.bare.whole", { ariaLabel: action.title }), action, stamp),
    marks.map(({ box, label, tone, in_play, action, label_box }) => [
      in_play && placed(acting(input(`button.mark.${tone}`, { ariaLabel: label }), action, stamp), box),
      placed(el(`span.label.${tone}`, label), label_box),
    ]),
  );
  Object.assign(figure.style, { aspectRatio: width / height, width: `min(100%, ${(45 * width) / height}vh)` });
  return figure;
}
