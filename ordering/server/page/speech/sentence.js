// One sentence of a speech: a quotation with its source, or the speaker's own words.

import { h } from "../common/dom.js";
import { grip } from "../common/dragging.js";
import { menuButton } from "../common/menu.js";
import { shortened } from "../common/words.js";
import * as actions from "./actions.js";
import { SPARE, find } from "./draft.js";
import { speech } from "./state.js";
import { citation } from "./wording.js";

// A field that grows with its text, by way of an unseen copy in its wrapper.
export function growingField(selector, text, attributes, changed) {
  const oninput = ({ target }) => changed((wrapper.dataset.text = target.value));
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && event.preventDefault();
  const field = h("textarea", { rows: 1, dir: "auto", ...attributes, oninput, onkeydown }, text);
  const wrapper = h(`${selector}.growing`, { "data-text": text }, field);
  return wrapper;
}

function menuOf(id) {
  const { draft } = speech.value;
  const { name, list, at, sentence } = find(draft, id);
  const hasElsewhere = draft.paragraphs.length + 2 * draft.rebuttal.length > (name === SPARE ? 0 : 1);
  const isTheirs = name.endsWith("-theirs");
  const otherSide = !isTheirs && ["Mark as the other side's", () => actions.giveToOtherSide(id)];
  const elsewhere = (label) => hasElsewhere && [label, () => actions.moveElsewhere(id)];
  if (name === SPARE)
    return [elsewhere("Add to…"), otherSide, !sentence.source && ["Delete", () => actions.discard(id)]];
  return [
    at > 0 && ["Move up", () => actions.move(id, name, at - 1)],
    at < list.length - 1 && ["Move down", () => actions.move(id, name, at + 1)],
    elsewhere("Move to…"),
    draft.candidates.length > 0 && ["Swap for another…", () => actions.swap(id)],
    ["Add my words before it", () => actions.addWords(name, at)],
    "-",
    otherSide,
    ["Remove", () => actions.remove(id)],
  ];
}

function quotation(sentence) {
  const { id, text, original, before, after, reason } = sentence;
  const why = reason?.replace(/ \(relation: \w+\)/, "");
  const context = h(
    "div.context",
    {},
    h("blockquote.writing", { dir: "auto" }, before, " ", h("mark", {}, original ?? text), " ", after),
    why && h("p.hint", {}, `Chosen as it ${why}.`),
  );
  const summary = h(
    "summary",
    { "data-key": `source-${id}`, title: "Show it in its source" },
    h("bdi", {}, citation(sentence)),
  );
  return [h("p.writing", { dir: "auto" }, text), h("details.source", {}, summary, context)];
}

function ownWords({ id, text }) {
  const attributes = { "data-key": `text-${id}`, "aria-label": "Your words", placeholder: "Say it in your own words" };
  return [
    growingField("div.writing", text, attributes, (typed) => actions.setWords(id, typed)),
    h("p.tag", { "aria-hidden": "true" }, "Your words"),
  ];
}

export function sentenceView(sentence) {
  const { id, text, source, theirs } = sentence;
  const name = source ? `“${shortened(text, 50)}”` : "your words";
  const card = h(
    source ? "div.card" : "div.card.own",
    {},
    grip(`grip-${id}`, `Move ${name}`),
    h("div.said", {}, source ? quotation(sentence) : ownWords(sentence), theirs && h("p.tag", {}, "The other side's")),
    menuButton(`menu-${id}`, `Options for ${name}`, () => menuOf(id)),
  );
  return h("li.sentence", { "data-item": id }, card);
}
