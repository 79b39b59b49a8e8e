// How sure a link is and why, in a writer's words.

import { h, meter } from "../common/dom.js";

const PLAINER = [
  [/^previous sentence's (?=early wording|late wording)/, "the one above "],
  [/^previous sentence's (.*)/, "$1 in the one above"],
  [/^(the one above )?early wording/, "$1sounds like a start"],
  [/^(the one above )?late wording/, "$1sounds like a follow-on"],
  [/^ties to the other sentences/, "links to the rest of the text"],
  [/^connectives/, "linking words"],
  [/^lack of shared words/, "no words in common"],
  [/^shared words/, "words in common"],
  [/^"/, 'the word "'],
  [/"([^"]*)"/g, "“$1”"],
];
const UNSURE = 0.4;

const plainer = (label) => PLAINER.reduce((text, [pattern, words]) => text.replace(pattern, words), label);

// The proposal's reason for `below` to follow `above`, or to open if that is undefined. Other orders' own links have none.
export function reasonFor({ orders: [best], reasons }, above, below) {
  const at = best.indexOf(below);
  return best[at - 1] === above ? reasons[at] : null;
}

export function reasonView(key, { probability, features }, { opens, calibrated }) {
  const weighed = Object.entries(features).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  const labels = (sign) => weighed.filter(([, weight]) => sign * weight > 0).map(([label]) => plainer(label));
  const percent = Math.round(100 * probability);
  const claim = opens ? "this sentence opens the text" : "this sentence comes straight after the one above";
  const side = (title, found) => found.length > 0 && h("p", {}, h("b", {}, title), " ", found.join("; "), ".");
  return h(
    calibrated && probability < UNSURE ? "details.why.unsure" : "details.why",
    {},
    h(
      "summary",
      { "data-key": key },
      meter(probability),
      h("b", {}, calibrated ? `${percent}% sure` : `Strength ${percent}`),
      " ",
      h("span.because", {}, labels(1)[0]),
    ),
    h(
      "div",
      {},
      h(
        "p",
        {},
        calibrated ? `The model is ${percent}% sure that ${claim}.` : "This model only ranks its links, from 0 to 100.",
      ),
      side("For:", labels(1)),
      side("Against:", labels(-1)),
    ),
  );
}
