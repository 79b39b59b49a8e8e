// What the user can do to a speech. Each is one step to undo, and is said aloud.

import { announce, tell } from "../common/announce.js";
import { pick } from "../common/dialog.js";
import { keyed } from "../common/redraw.js";
import { capitalised, countOf } from "../common/words.js";
import * as edits from "./draft.js";
import { SPARE, find, listsOf, paragraphOf } from "./draft.js";
import { speech } from "./state.js";
import { citation, countWords, duration } from "./wording.js";

export const TYPING = "typing";

const current = () => speech.value.draft;
const focus = (...keys) => keys.map(keyed).find(Boolean)?.focus();

function edit(change, options) {
  const draft = structuredClone(current());
  change(draft);
  speech.commit({ ...speech.value, draft, edited: Date.now() }, options);
}

const withTime = (text) => `${text} The speech takes ${duration(countWords(current()) / current().pace)}.`;

// The lists that a sentence can be in, in the order of the page.
export function places(draft) {
  const note = ({ heading }) => capitalised(heading.trim());
  return [
    ...draft.paragraphs.map((each, at) => ({ value: each.id, text: `Paragraph ${at + 1}`, note: note(each) })),
    ...draft.rebuttal.flatMap((each, at) => [
      { value: `${each.id}-theirs`, text: `Their point ${at + 1}`, note: note(each) },
      { value: each.id, text: `Our answer to point ${at + 1}`, note: note(each) },
    ]),
    { value: SPARE, text: "Spare sentences" },
  ];
}

export const nameOf = (list) => places(current()).find(({ value }) => value === list).text;

// Resolves to undefined if the speech has changed meanwhile, as another tab or a new draft may make it.
async function choose(title, options) {
  const asked = speech.value;
  const value = await pick(title, options);
  return speech.value === asked ? value : undefined;
}

function chooseSpare(title) {
  const note = (each) =>
    [citation(each) || "Your words", each.theirs && "the other side's"].filter(Boolean).join(" · ");
  return choose(
    title,
    current().candidates.map((each) => ({ value: each.id, text: each.text, note: note(each) })),
  );
}

// After a sentence has left, the focus stays in the list that it left.
function leaving(id, change) {
  const { name, list, at } = find(current(), id);
  edit(change);
  focus(`menu-${list[at + 1]?.id}`, `menu-${list[at - 1]?.id}`, `write-${name}`, "add-paragraph");
}

export function move(id, to, at) {
  const name = nameOf(to);
  edit((draft) => edits.move(draft, id, to, at));
  const found = find(current(), id);
  announce(withTime(found ? `${name}: now at place ${found.at + 1} of ${found.list.length}.` : "Removed."));
}

export async function moveElsewhere(id) {
  const from = find(current(), id).name;
  const options = places(current()).filter(({ value }) => value !== from && value !== SPARE);
  const to = await choose(from === SPARE ? "Add it to…" : "Move it to…", options);
  if (!to) return;
  move(id, to);
  focus(`menu-${id}`);
}

export function remove(id) {
  const isBlank = !find(current(), id).sentence.text.trim();
  leaving(id, (draft) => edits.move(draft, id, SPARE, 0));
  tell(withTime(isBlank ? "Removed." : "Moved to the spare sentences."));
}

export function discard(id) {
  leaving(id, (draft) => draft.candidates.splice(find(draft, id).at, 1));
  announce("Deleted.");
}

export async function swap(id) {
  const spare = await chooseSpare("Swap it for…");
  if (!spare) return;
  edit((draft) => edits.swap(draft, id, spare));
  focus(`menu-${spare}`);
  announce(withTime("Swapped."));
}

export async function addQuotation(list) {
  const spare = await chooseSpare("Add a spare sentence");
  if (!spare) return;
  move(spare, list);
  focus(`menu-${spare}`);
}

export function giveToOtherSide(id) {
  leaving(id, (draft) => edits.giveToOtherSide(draft, id));
  tell(withTime("Moved to the rebuttal, below the speech."));
}

export function addWords(list, at = Infinity) {
  const sentence = edits.newSentence();
  edit((draft) => listsOf(draft).get(list).splice(at, 0, sentence));
  focus(`text-${sentence.id}`);
}

export function setWords(id, text) {
  edit((draft) => (find(draft, id).sentence.text = text), { run: id, cause: TYPING });
}

export function setHeading(id, heading) {
  edit((draft) => (paragraphOf(draft, id).heading = heading), { run: id, cause: TYPING });
}

export function setPace(pace) {
  edit((draft) => (draft.pace = pace), { run: "pace", cause: TYPING });
}

export function setSignposts(signposts) {
  edit((draft) => (draft.signposts = signposts));
  announce(withTime(""));
}

export function addParagraph() {
  const paragraph = edits.newParagraph();
  edit((draft) => draft.paragraphs.push(paragraph));
  focus(`heading-${paragraph.id}`);
}

export function moveParagraph(id, by) {
  edit((draft) => edits.moveParagraph(draft, id, by));
  announce(`Moved ${by < 0 ? "up" : "down"}.`);
}

export function removeParagraph(id) {
  const before = current().candidates.length;
  edit((draft) => edits.removeParagraph(draft, id));
  const count = current().candidates.length - before;
  tell(withTime(count ? `Removed, and ${countOf(count, "sentence")} moved to the spare ones.` : "Removed."));
}
