// The words that we add to a speech, and how long it takes to say, as in ordering/speeches/wording.py.

export const THEY_SAY = "They may say:";
export const WE_ANSWER = "We answer:";
export const NO_ANSWER = "The sources have no answer to this.";

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];
const WORD = /[^\p{White_Space}\x1c-\x1f]+/gu; // Python's idea of a space, which is not that of \s
const ENDED = /[.?!…。！？؟।۔](?:[^\p{L}\p{N},;:\p{Pd}]|\[[^\]]*\])*$/u;

export const wordsIn = (text) => text.match(WORD) ?? [];

export const isSpoken = ({ sentences }) => sentences.some(({ text }) => wordsIn(text).length);

export const title = ({ side, motion }) => `${side === "for" ? "For" : "Against"}: ${motion}`;

export const citation = ({ source, place }) => [source, place].filter(Boolean).join(", ");

export function asSentence(note) {
  let text = note.trim();
  if (/^[^\p{Lu}\s/]*(?:\s|$)/u.test(text)) text = text.replace(/^./u, (first) => first.toUpperCase()); // but "eBay"
  return !text || ENDED.test(text) || text.endsWith(":") ? text : `${text.replace(/[,;]+$/, "")}.`;
}

export function opening(draft) {
  if (!draft.signposts || !draft.paragraphs.some(isSpoken)) return null;
  return `We ${draft.side === "for" ? "support" : "oppose"} the motion: ${asSentence(draft.motion)}`;
}

export const closing = (draft) => opening(draft) && `That is why we ask you to vote ${draft.side} the motion.`;

export function lead(draft, paragraph) {
  const spoken = draft.paragraphs.filter(isSpoken);
  const at = spoken.indexOf(paragraph);
  if (!draft.signposts || at < 0) return null;
  const which = spoken.length === 1 ? "" : at === spoken.length - 1 ? "last " : `${ORDINALS[at] ?? "next"} `;
  const heading = wordsIn(paragraph.heading).join(" ");
  return heading ? `Our ${which}point: ${heading}${ENDED.test(heading) ? "" : "."}` : `Our ${which}point is this.`;
}

// The rebuttal is not part of the speech as it is given.
export function countWords(draft) {
  const body = draft.paragraphs.flatMap((each) => [lead(draft, each), ...each.sentences.map(({ text }) => text)]);
  return wordsIn([opening(draft), ...body, closing(draft)].join(" ")).length;
}

export function duration(minutes) {
  const exact = 60 * minutes;
  const seconds = exact % 1 === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact); // as Python rounds
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
