// The speech for paper, laid out as in ordering/speeches/formats/layout.py, with its sources as notes.

import { h } from "../common/dom.js";
import { capitalised, countOf } from "../common/words.js";
import { finished } from "./draft.js";
import * as wording from "./wording.js";

export function sheetOf(edited) {
  const draft = finished(edited);
  const notes = [];

  function said(sentence) {
    const text = wording.asSentence(sentence.text);
    if (!sentence.source) return [h("i", {}, text), " "];
    const note = `${wording.citation(sentence)}.${sentence.original ? ` There: “${sentence.original}”` : ""}`;
    if (!notes.includes(note)) notes.push(note);
    return [text, h("sup", {}, String(notes.indexOf(note) + 1)), " "];
  }

  const line = (ours, sentences = []) =>
    (ours || sentences.length > 0) && h("p", { dir: "auto" }, ours && said({ text: ours }), sentences.map(said));
  const heading = (tag, each) => each.heading && h(tag, { dir: "auto" }, capitalised(each.heading));
  const words = wording.countWords(draft);
  const body = [
    h("h1", { dir: "auto" }, wording.title(draft)),
    h(
      "p.length",
      {},
      `${countOf(words, "word")}: about ${wording.duration(words / draft.pace)} at ${draft.pace} words a minute.`,
    ),
    line(wording.opening(draft)),
    draft.paragraphs.map((each) => [heading("h2", each), line(wording.lead(draft, each), each.sentences)]),
    line(wording.closing(draft)),
    draft.rebuttal.length > 0 && h("h2.part", {}, "Rebuttal"),
    draft.rebuttal.map((each) => [
      heading("h3", each),
      line(wording.THEY_SAY, each.rebuts),
      line(each.sentences.length ? wording.WE_ANSWER : wording.NO_ANSWER, each.sentences),
    ]),
  ];
  const legend = "Headings and words in italics were added. The rest is quoted word for word; check it in its source.";
  const sources = [
    h("h2.part", {}, "Sources"),
    h("p.length", {}, legend),
    h(
      "ol",
      {},
      notes.map((note) => h("li", {}, note)),
    ),
  ];
  return [body, notes.length > 0 && sources].flat(Infinity).filter(Boolean);
}
