// The server's draft, as the editor holds it: every paragraph and sentence has an `id`, and a sentence that was
// taken from the other side's points is marked `theirs`. The functions that edit change their `draft` in place.

import { newId } from "../work/files.js";
import { wordsIn } from "./wording.js";

export const SPARE = "spare";

// Every list of sentences, under the name that the page knows it by.
export function listsOf(draft) {
  const lists = [...draft.paragraphs, ...draft.rebuttal].flatMap(({ id, sentences, rebuts }) => [
    [id, sentences],
    [`${id}-theirs`, rebuts],
  ]);
  return new Map([...lists, [SPARE, draft.candidates]]);
}

export const everything = (draft) => [...draft.paragraphs, ...draft.rebuttal, ...[...listsOf(draft).values()].flat()];

export function find(draft, id) {
  for (const [name, list] of listsOf(draft)) {
    const at = list.findIndex((each) => each.id === id);
    if (at >= 0) return { name, list, at, sentence: list[at] };
  }
  return null;
}

export const paragraphOf = (draft, id) => [...draft.paragraphs, ...draft.rebuttal].find((each) => each.id === id);

export function fromServer(draft) {
  const named = (each) => ({ ...each, id: newId() });
  const paragraph = (each) => ({
    ...named(each),
    sentences: each.sentences.map(named),
    rebuts: each.rebuts.map(named),
  });
  const { paragraphs, rebuttal, candidates } = draft;
  return {
    ...draft,
    paragraphs: paragraphs.map(paragraph),
    rebuttal: rebuttal.map(paragraph),
    candidates: candidates.map(named),
  };
}

// What is spoken, exported and printed: no spare sentences, and no fields that were left empty.
export function finished(draft) {
  const onOneLine = (text) => wordsIn(text).join(" ");
  const said = (sentences) =>
    sentences
      .filter(({ text }) => wordsIn(text).length)
      .map(({ id, theirs, ...each }) => (each.source ? each : { text: onOneLine(each.text) }));
  const kept = (paragraphs) =>
    paragraphs
      .map(({ id, ...each }) => ({
        ...each,
        heading: onOneLine(each.heading),
        sentences: said(each.sentences),
        rebuts: said(each.rebuts),
      }))
      .filter(({ sentences, rebuts }) => sentences.length + rebuts.length);
  return { ...draft, paragraphs: kept(draft.paragraphs), rebuttal: kept(draft.rebuttal), candidates: [] };
}

export const newParagraph = (heading = "") => ({ id: newId(), heading, sentences: [], rebuts: [] });
export const newSentence = () => ({ id: newId(), text: "" });

// `at` may be past the end.
export function move(draft, id, to, at = Infinity) {
  const { name, list, at: from, sentence } = find(draft, id);
  list.splice(from, 1);
  if (to !== SPARE) delete sentence.theirs;
  else if (name.endsWith("-theirs")) sentence.theirs = true;
  // The rebuttal may quote what the speech does, and one spare copy is enough.
  const isCopy = ({ text, source }) => text === sentence.text && source === sentence.source;
  const isNeedless = to === SPARE && (!sentence.text.trim() || draft.candidates.some(isCopy));
  if (!isNeedless) listsOf(draft).get(to).splice(at, 0, sentence);
  draft.rebuttal = draft.rebuttal.filter(
    (each) => !name.startsWith(each.id) || each.rebuts.length + each.sentences.length,
  );
}

export function swap(draft, id, spareId) {
  const { name, at } = find(draft, id);
  move(draft, spareId, name, at);
  move(draft, id, SPARE, 0);
}

export function giveToOtherSide(draft, id) {
  const point = newParagraph(paragraphOf(draft, find(draft, id).name)?.heading || "Their point");
  draft.rebuttal.push(point);
  move(draft, id, `${point.id}-theirs`);
}

export function removeParagraph(draft, id) {
  const { sentences, rebuts } = paragraphOf(draft, id);
  for (const each of [...rebuts, ...sentences].reverse()) move(draft, each.id, SPARE, 0);
  for (const part of ["paragraphs", "rebuttal"]) draft[part] = draft[part].filter((each) => each.id !== id);
}

export function moveParagraph(draft, id, by) {
  const paragraph = paragraphOf(draft, id);
  const list = draft.paragraphs.includes(paragraph) ? draft.paragraphs : draft.rebuttal;
  const at = list.indexOf(paragraph);
  list.splice(at + by, 0, ...list.splice(at, 1));
}
