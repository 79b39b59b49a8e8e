// Has the server find the texts in what the user gave, and orders the one that they pick.

import { Problem, post } from "../common/api.js";
import { $, h } from "../common/dom.js";
import { reveal } from "../common/forms.js";
import { redraw } from "../common/redraw.js";
import { Task } from "../common/task.js";
import { warningList } from "../common/warnings.js";
import { countOf, plainly, shortened } from "../common/words.js";
import { asUpload } from "../work/files.js";
import { NO_CHOICES, carriedOver, countChoices } from "./choices.js";
import { proposed } from "./proposing.js";
import { arrangement, form, others, reading, textOf } from "./state.js";

const UNCLEAR = /cannot tell whether each line/i;
const SEVERAL = /\p{Ll}{3}[.!?]["”’)]?\s+["“‘(]?\p{Lu}/u;
const SHOWN_ANOTHER_WAY = /: left out \d|: most lines hold several/;
const MOST_NOTES = 200;
const MOST_OTHERS = 30;

export const task = new Task($("order-read-task"), () => $($("order-form").hidden ? "order-toggle" : "order-submit"), {
  changed: show,
});

const wordsOf = ({ sentences }) => sentences.map(textOf);
const isSame = (a, b) =>
  a.sentences.length === b.sentences.length && JSON.stringify(a.sentences) === JSON.stringify(b.sentences);

// The texts, and then all of them as one.
function textsOf({ texts }) {
  const all = { sentences: texts.flatMap(({ sentences }) => sentences), motion: texts[0]?.motion };
  return texts.length > 1 ? [...texts, all] : texts;
}

// After an edit, the text that has most in common with the one that was open.
function likeliest(texts) {
  const open = new Set(arrangement.value ? wordsOf(arrangement.value) : []);
  const shared = texts.map((text) => wordsOf(text).filter((each) => open.has(each)).length);
  return texts[shared.indexOf(Math.max(...shared))];
}

async function open(text, { isEdit }, signal) {
  const now = arrangement.value;
  const known = [now, ...others.value].find((each) => each && isSame(each, text));
  const carried = isEdit && now ? carriedOver(now.choices, wordsOf(now), wordsOf(text)) : NO_CHOICES;
  const motion = form.value.motion.trim() || text.motion || "";
  const wanted = { sentences: text.sentences, motion, model: now?.model ?? null, choices: known?.choices ?? carried };
  const next = known?.motion === motion && known.model === wanted.model ? known : await proposed(wanted, signal);
  const left = arrangement.value;
  const isWorkedOn =
    left && (countChoices(left.choices) > 0 || String(left.order) !== String(left.proposal?.orders[0]));
  const kept = others.value.filter((each) => !isSame(each, next) && !(left && isSame(each, left)));
  others.set(isWorkedOn && !isSame(left, next) ? [left, ...kept].slice(0, MOST_OTHERS) : kept);
  if (next !== left) arrangement.commit(next);
}

async function find({ file, text }, input, signal) {
  try {
    return await post("v1/read", { ...(file ? await asUpload(file) : { text }), input }, signal);
  } catch (error) {
    if (!UNCLEAR.test(error.message)) throw error;
    throw new Problem("Is each line a sentence of its own, or do the sentences run on from line to line?", [
      ["Each line is a sentence", () => read("lines")],
      ["They run on", () => read("prose")],
    ]);
  }
}

export function read(input = "auto") {
  if (!form.value.file && !form.value.text.trim()) {
    form.update({ isOpen: true });
    $("order-text").focus();
    return task.fail("Paste some text, or choose a file.");
  }
  task.run(form.value.file ? `Reading ${form.value.file.name}…` : "Ordering…", async (signal) => {
    const asSent = form.value;
    const found = await find(asSent, input, signal);
    const texts = found.texts.filter((each) => each.sentences?.length);
    const errors = found.texts.filter((each) => each.error).map((each) => plainly(each.error));
    if (!texts.length) throw new Problem(errors[0] ?? "No sentences were found in it.", []);
    const warnings = found.warnings.filter((each) => !SHOWN_ANOTHER_WAY.test(each)).map(plainly);
    const name = asSent.file?.name ?? "Your text";
    reading.set({
      name,
      input,
      texts,
      omitted: found.omitted,
      warnings: [...warnings, ...errors].slice(0, MOST_NOTES),
    });
    await open(likeliest(textsOf(reading.value)), { isEdit: true }, signal);
    reveal(
      "order",
      form,
      asSent,
      $("proposed-title"),
      `Ordered ${countOf(arrangement.value.order.length, "sentence")}.`,
    );
  });
}

let picked = null; // while it is being ordered

function picker(texts, at) {
  const label = ({ sentences }, index) =>
    index === texts.length - 1
      ? `All as one text (${countOf(sentences.length, "sentence")})`
      : `${index + 1}. ${shortened(textOf(sentences[0]), 45)} (${countOf(sentences.length, "sentence")})`;
  const onchange = ({ target }) => {
    picked = Number(target.value);
    const text = texts[picked];
    task.run(null, (signal) => open(text, { isEdit: false }, signal));
  };
  const options = texts.map((text, index) => h("option", { value: index, selected: index === at }, label(text, index)));
  const prompt = at < 0 && h("option", { disabled: true, selected: true }, "Choose one");
  const question = `${reading.value.name} has ${texts.length - 1} separate passages. Which one?`;
  return h(
    "label.inline",
    {},
    h("span", {}, question),
    h("select", { "data-key": "which-text", onchange }, prompt, options),
  );
}

function omissions(omitted) {
  const kinds = [...new Set(omitted.map(({ kind }) => kind))];
  const counts = kinds.map((kind) => countOf(omitted.filter((each) => each.kind === kind).length, kind));
  const entry = ({ kind, text }) => h("li", {}, h("b", {}, kind), " ", h("bdi", {}, shortened(text, 200)));
  const summary = h("summary", { "data-key": "omitted" }, `Left out: ${counts.join(", ")}`);
  return h("details.options", {}, summary, h("ul", {}, omitted.slice(0, MOST_NOTES).map(entry)));
}

function notesOn({ input, omitted, warnings }) {
  const texts = textsOf(reading.value);
  const at = arrangement.value ? texts.findIndex((text) => isSame(text, arrangement.value)) : -1;
  const canSplit = at >= 0 && input !== "prose" && wordsOf(texts[at]).some((each) => SEVERAL.test(each));
  const split = h("button", { "data-key": "split", onclick: () => read("prose") }, "Split into sentences");
  return [
    texts.length > 1 && picker(texts, picked ?? at),
    warnings.length > 0 && h("div.notice", {}, warningList(warnings)),
    canSplit && h("div.notice", {}, h("p", {}, "Some lines hold several sentences, and are moved whole."), split),
    omitted.length > 0 && omissions(omitted),
  ];
}

let drawn = [];

function show() {
  if (!task.isRunning) picked = null;
  const inputs = [reading.value, arrangement.value?.sentences, picked];
  if (inputs.every((each, at) => each === drawn[at])) return;
  drawn = inputs;
  redraw($("order-reading"), reading.value && notesOn(reading.value), () => $("proposed-title"));
}

export function startReading() {
  reading.watch(show);
  arrangement.watch(show);
}
