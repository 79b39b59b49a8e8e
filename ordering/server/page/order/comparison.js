// Draws the proposed order, the choices and the original.

import { pick } from "../common/dialog.js";
import { $, fill, h } from "../common/dom.js";
import { grip, makeMovable } from "../common/dragging.js";
import { icon } from "../common/icons.js";
import { closeMenu, menuButton } from "../common/menu.js";
import { redraw } from "../common/redraw.js";
import { clearChoices, described, lock, place, tie, unlock, untie } from "./actions.js";
import { isTied } from "./choices.js";
import { reasonFor, reasonView } from "./reasons.js";
import { arrangement, textOf } from "./state.js";

const HINT = "Drag a sentence to where you want it. That choice is kept, and the rest is ordered again.";
let shown = null;

const number = (sentence) => h("span.number", {}, String(sentence + 1));
const words = (sentence) => h("p.writing", { dir: "auto" }, textOf(shown.sentences[sentence]));
const title = () => $("proposed-title");

async function putAfter(sentence) {
  const { order, sentences } = arrangement.value;
  const option = (each) => ({ value: each, text: textOf(sentences[each]), note: `Sentence ${each + 1}` });
  const above = await pick(
    `Put sentence ${sentence + 1} after…`,
    order.filter((each) => each !== sentence).map(option),
  );
  if (above === undefined || arrangement.value?.sentences !== sentences) return;
  place(sentence, arrangement.value.order.filter((each) => each !== sentence).indexOf(above) + 1);
}

function menuOf(sentence) {
  const { order, choices } = arrangement.value;
  const at = order.indexOf(sentence);
  const end = (name) =>
    choices[name] === sentence
      ? [`Unlock from ${name}`, () => unlock(name)]
      : [`Lock ${name}`, () => lock(sentence, name)];
  return [
    at > 0 && ["Move up", () => place(sentence, at - 1, order)],
    at < order.length - 1 && ["Move down", () => place(sentence, at + 1, order)],
    order.length > 1 && ["Put after…", () => putAfter(sentence)],
    order.length > 1 && "-",
    end("first"),
    end("last"),
  ];
}

// The strip between two sentences. `above` is undefined at the start, and `below` at the end.
function link(above, below) {
  const { choices, proposal } = shown;
  const end = above === undefined ? "first" : below === undefined ? "last" : null;
  const sentence = below ?? above;
  const isChosen = end ? choices[end] === sentence : isTied(choices, above, below);
  const [label, which, onclick] = end
    ? isChosen
      ? ["Unlock", `sentence ${sentence + 1} from ${end}`, () => unlock(end)]
      : [`Lock ${end}`, `sentence ${sentence + 1}`, () => lock(sentence, end)]
    : isChosen
      ? ["Untie", `sentences ${above + 1} and ${below + 1}`, () => untie(above)]
      : ["Tie", `sentences ${above + 1} and ${below + 1}`, () => tie(above, below)];
  const attributes = { "data-key": `link-${below ?? "end"}`, "aria-label": `${label}: ${which}`, onclick };
  const button = h("button.quiet.small", attributes, icon(end ? "lock" : "tie"), label);
  if (isChosen) return h("div.link.chosen", {}, h("p", {}, end ? `Locked ${end} by you` : "Tied by you"), button);
  if (!proposal || end === "last") return h("div.link", {}, h("p"), button);
  const reason = reasonFor(proposal, above, below);
  const why = reason && reasonView(`why-${below}`, reason, { opens: end === "first", calibrated: proposal.calibrated });
  return h("div.link", {}, why ?? h("p.differs", {}, "Differs from the best order"), button);
}

function row(sentence, at, order) {
  const card = h(
    "div.card",
    {},
    grip(`grip-${sentence}`, `Move sentence ${sentence + 1}`),
    number(sentence),
    words(sentence),
    menuButton(`menu-${sentence}`, `Options for sentence ${sentence + 1}`, () => menuOf(sentence)),
  );
  return h("li.step", { "data-item": sentence }, link(order[at - 1], sentence), card);
}

function choicesView() {
  const chips = described(shown.choices).map(({ text, remove }, at) => {
    const attributes = { "data-key": `choice-${at}`, "aria-label": `Remove the choice: ${text}`, onclick: remove };
    return h("button.chip", attributes, text, icon("close"));
  });
  if (!chips.length) return h("p.hint", {}, HINT);
  const clear = h("button.quiet.small", { "data-key": "choices-clear", onclick: clearChoices }, "Remove all");
  return [h("p.hint", {}, "Your choices"), chips, chips.length > 1 && clear];
}

function draw() {
  const before = shown;
  shown = arrangement.value;
  if (before?.sentences !== shown?.sentences) closeMenu();
  if (!shown) return ["order-proposed", "order-choices", "order-original"].forEach((id) => fill($(id)));
  const list = h("ol", { "data-list": "order", "aria-label": "Proposed order" }, shown.order.map(row));
  redraw($("order-choices"), choicesView(), () => [...$("order-choices").querySelectorAll(".chip")].at(-1) ?? title());
  redraw($("order-proposed"), [list, link(shown.order.at(-1), undefined)], title);
  if (before?.sentences === shown.sentences) return;
  fill(
    $("order-original"),
    shown.sentences.map((_, each) => h("li", {}, number(each), words(each))),
  );
}

// Points out, in the original, the sentence that is under the pointer or has the focus.
function markTwin({ target }) {
  const at = Number(target.closest(".step")?.dataset.item);
  $("order-original").querySelector(".twin")?.classList.remove("twin");
  $("order-original").children[at]?.classList.add("twin");
}

export function startComparison() {
  function dropped(item, _, at) {
    // Another text may have arrived during the drag.
    if (shown.sentences === arrangement.value?.sentences) place(Number(item.dataset.item), at, shown.order);
  }

  arrangement.watch(makeMovable($("order-proposed"), draw, dropped));
  for (const type of ["pointerover", "focusin"]) document.body.addEventListener(type, markTwin);
}
