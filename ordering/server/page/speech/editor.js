// Draws the speech, its rebuttal, the spare sentences and the speaking time.

import { $, fill, h, meter } from "../common/dom.js";
import { makeMovable } from "../common/dragging.js";
import { icon } from "../common/icons.js";
import { closeMenu, menuButton } from "../common/menu.js";
import { keyed, redraw } from "../common/redraw.js";
import { capitalised, countOf } from "../common/words.js";
import * as actions from "./actions.js";
import { SPARE, find } from "./draft.js";
import { growingField, sentenceView } from "./sentence.js";
import { PACES, speech } from "./state.js";
import { THEY_SAY, WE_ANSWER, closing, countWords, duration, lead, opening } from "./wording.js";

const root = $("speech-editor");

const listView = (name, sentences) =>
  h("ol.sentences", { "data-list": name, "aria-label": actions.nameOf(name) }, sentences.map(sentenceView));

function adder(key, label, onclick, where) {
  const attributes = { "data-key": key, "aria-label": where && `${label}: ${where}`, onclick };
  return h("button.quiet.small", attributes, icon("plus"), label);
}

function adders({ candidates }, { id }) {
  const where = actions.nameOf(id);
  return h(
    "p.adders",
    {},
    adder(`write-${id}`, "Add my words", () => actions.addWords(id), where),
    candidates.length > 0 && adder(`quote-${id}`, "Add a quotation", () => actions.addQuotation(id), where),
  );
}

function head({ id, heading }, at, all, noun) {
  const items = () => [
    at > 0 && ["Move up", () => actions.moveParagraph(id, -1)],
    at < all.length - 1 && ["Move down", () => actions.moveParagraph(id, 1)],
    [`Remove this ${noun}`, () => actions.removeParagraph(id)],
  ];
  const attributes = {
    "data-key": `heading-${id}`,
    "aria-label": `Heading of ${noun} ${at + 1}`,
    placeholder: "Heading",
  };
  return h(
    "div.head",
    {},
    h("span.number", { "aria-hidden": "true" }, String(at + 1)),
    growingField("div.heading", capitalised(heading), attributes, (typed) => actions.setHeading(id, typed)),
    menuButton(`menu-${id}`, `Options for ${noun} ${at + 1}`, items),
  );
}

const signpost = (name) => h("p.signpost.writing", { "data-signpost": name, dir: "auto" });

function paper(draft) {
  const paragraph = (each, at, all) =>
    h(
      "section.paragraph",
      {},
      head(each, at, all, "paragraph"),
      signpost(each.id),
      listView(each.id, each.sentences),
      adders(draft, each),
    );
  return h(
    "section.paper",
    { id: "speech-body" },
    h("p.side", {}, draft.side === "for" ? "For the motion" : "Against the motion"),
    h("h2", { id: "draft-title", "data-key": "draft-title", tabindex: -1, dir: "auto" }, draft.motion),
    signpost("opening"),
    draft.paragraphs.map(paragraph),
    h(
      "p.more",
      {},
      h("button", { "data-key": "add-paragraph", onclick: actions.addParagraph }, icon("plus"), "Add a paragraph"),
    ),
    signpost("closing"),
  );
}

function rebuttal(draft) {
  const point = (each, at, all) =>
    h(
      "section.paragraph",
      {},
      head(each, at, all, "point"),
      h("p.turn", {}, THEY_SAY),
      listView(`${each.id}-theirs`, each.rebuts),
      h("p.turn", {}, WE_ANSWER),
      listView(each.id, each.sentences),
      adders(draft, each),
    );
  const hint = h("p.hint", {}, "What the other side may say, and your answers. It does not count towards your time.");
  return h("section.paper", { id: "speech-answers" }, h("h2", {}, "Rebuttal"), hint, draft.rebuttal.map(point));
}

function delivery({ signposts, pace }) {
  const [min, max] = PACES;
  const oninput = ({ target: { valueAsNumber: typed } }) => typed >= min && typed <= max && actions.setPace(typed);
  const onblur = ({ target }) => (target.value = speech.value?.draft.pace ?? pace);
  const onchange = ({ target }) => actions.setSignposts(target.checked);
  const check = h("input", { type: "checkbox", "data-key": "signposts", checked: signposts, onchange });
  const field = h("input.short", {
    type: "number",
    "data-key": "pace",
    value: pace,
    min,
    max,
    step: 5,
    oninput,
    onblur,
  });
  return h(
    "section.delivery",
    {},
    h("h2", {}, "Delivery"),
    h("label.check", {}, check, "Add an opening, lead-ins and a close"),
    h("label.inline", {}, field, "words a minute"),
  );
}

function spare({ candidates }) {
  const hint = candidates.length
    ? "Drag one into the speech, or use its menu."
    : "Sentences that you remove wait here.";
  return h("section.spare", {}, h("h2", {}, "Spare sentences"), h("p.hint", {}, hint), listView(SPARE, candidates));
}

function draw() {
  closeMenu();
  const draft = speech.value?.draft;
  const scrolled = root.querySelector(".spare ol")?.scrollTop;
  const view = draft && [
    h("div.papers", {}, paper(draft), draft.rebuttal.length > 0 && rebuttal(draft)),
    h("div.margin", {}, delivery(draft), spare(draft)),
  ];
  if (view) fillSignposts(view[0], draft);
  redraw(root, view, () => keyed("add-paragraph"));
  if (scrolled) root.querySelector(".spare ol")?.scrollTo(0, scrolled);
}

function fillSignposts(within, draft) {
  const leads = draft.paragraphs.map((each) => [each.id, lead(draft, each)]);
  const texts = new Map([["opening", opening(draft)], ["closing", closing(draft)], ...leads]);
  for (const each of within.querySelectorAll("[data-signpost]"))
    each.textContent = texts.get(each.dataset.signpost) ?? "";
}

function showTime({ draft, minutes }) {
  const words = countWords(draft);
  const taken = words / draft.pace;
  const isOver = minutes !== null && taken > minutes && duration(taken) !== duration(minutes);
  const limit = minutes !== null && ` of ${duration(minutes)}`;
  $("speech-clock").classList.toggle("over", isOver);
  fill(
    $("speech-clock"),
    h("span", {}, h("span.unseen", {}, "Speaking time: "), h("b", {}, duration(taken)), limit, isOver && ", too long"),
    " ",
    minutes !== null && meter(taken / minutes),
    h("span.hint", {}, countOf(words, "word")),
  );
}

function dropped(row, list, at) {
  // Another draft may have arrived during the drag.
  if (speech.value && find(speech.value.draft, row.dataset.item)) actions.move(row.dataset.item, list.dataset.list, at);
}

export function startEditor() {
  const redrawAll = makeMovable(root, draw, dropped);
  speech.watch((cause) => {
    // Replacing a field under the user's fingers would break their typing.
    if (cause === actions.TYPING) fillSignposts(root, speech.value.draft);
    else redrawAll();
    if (speech.value) showTime(speech.value);
  });
}
