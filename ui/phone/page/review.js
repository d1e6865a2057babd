// A game's review, in a sheet: the chart, a slider, and the board at any point of the game.

import { seekableChart } from "./chart.js";
import { address, request, table } from "./link.js";
import { notify } from "./notice.js";
import { el, input, sheet } from "./parts.js";

// These buttons stay where they are and are meant to be tapped again and again.
const stepper = (spec, onclick, ...children) => Object.assign(el(spec, children), { type: "button", onclick });

function reviewed({ moments, chart: chances, turning_points: points, summary }, draw) {
  const { words } = table.state;
  const last = moments.length - 1;
  const [title, shown, trial] = [el("h1"), el("div.stack.moment"), el("div.stack")];
  const slider = input("input", { type: "range", min: 0, max: last, value: 0, ariaLabel: words.review });
  const step = (by) => () => go(slider.valueAsNumber + by);
  const [previous, next] = [stepper("button", step(-1), words.previous), stepper("button", step(1), words.next)];
  const lines = chances && seekableChart(chances, go);

  function go(wanted) {
    slider.value = wanted;
    const at = slider.valueAsNumber;
    const moment = moments[at];
    title.textContent = slider.ariaValueText = moment.title;
    shown.replaceChildren(el("div.stack", draw(moment.blocks)));
    trial.replaceChildren(...draw(moment.trial ? [moment.trial] : []));
    [previous.disabled, next.disabled, trial.hidden] = [at === 0, at === last, !moment.trial];
    lines?.mark(at);
  }

  const jumpTo = (at) => {
    go(at);
    slider.scrollIntoView();
  };
  const turningPoint = ({ at, label, detail, tone }) => stepper(`button.left.${tone}`, () => jumpTo(at), label, el("small", detail));
  slider.oninput = step(0);
  go(0);
  const turning = points.length > 0 && [el("h2", words.turningPoints), points.map(turningPoint)];
  return el("div.stack.review", lines, slider, el("div.bar", previous, next, trial), title, shown, turning, draw(summary));
}

// `draw` turns blocks into nodes.
export async function openReview(draw) {
  notify(table.state.words.thinking, true);
  const answer = await request(address("review"), undefined, 120000);
  if (!answer) return;
  notify(null);
  sheet(table.state.words.review, reviewed(answer.review, draw));
}
