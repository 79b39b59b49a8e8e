// What "Draft my speech" keeps. These shapes are also those of the saved file.

import { isFile } from "../work/files.js";
import { History } from "../work/history.js";
import { allOf, isFlag, isNumber, isText, listOf, objectOf, oneOf, optional, orNull } from "../work/shapes.js";
import { Part } from "../work/storage.js";
import { everything } from "./draft.js";

export const PACES = [40, 400]; // words a minute

const maybeText = optional(isText);
const isSide = oneOf("for", "against");

const areSentences = listOf(
  objectOf({
    id: isText,
    text: isText,
    source: maybeText,
    place: maybeText,
    original: maybeText,
    reason: maybeText,
    before: maybeText,
    after: maybeText,
  }),
);
const areParagraphs = listOf(objectOf({ id: isText, heading: isText, sentences: areSentences, rebuts: areSentences }));

const isDraft = allOf(
  objectOf({
    motion: isText,
    side: isSide,
    paragraphs: areParagraphs,
    rebuttal: areParagraphs,
    candidates: areSentences,
    signposts: isFlag,
    pace: (pace) => isNumber(pace) && pace >= PACES[0] && pace <= PACES[1],
    shortfall: maybeText,
  }),
  (draft) => new Set(everything(draft).map(({ id }) => id)).size === everything(draft).length,
);

// `minutes` is the length that was asked for, and `edited` the time of the last edit.
const isSpeech = objectOf({
  draft: isDraft,
  minutes: orNull(isNumber),
  warnings: listOf(isText),
  edited: orNull(isNumber),
});

export const form = new Part(
  "speech-form",
  objectOf({
    motion: isText,
    side: isSide,
    minutes: isText,
    rebuttal: isFlag,
    files: listOf(isFile),
    notes: isText,
    finder: oneOf("best", "quick"),
    isOpen: isFlag,
  }),
  { motion: "", side: "for", minutes: "3", rebuttal: false, files: [], notes: "", finder: "best", isOpen: true },
);
export const speech = new History("speech", isSpeech);
// Edited speeches that another has replaced, the newest first.
export const earlier = new Part("earlier-speeches", listOf(isSpeech), []);

export function replaceSpeech(next) {
  const old = speech.value;
  const isKept = earlier.value.some((each) => each.edited === old?.edited);
  if (old?.edited && !isKept) earlier.set([old, ...earlier.value]);
  speech.commit(next);
}
