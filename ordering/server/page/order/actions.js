// What the user can do to an order. Each is one step to undo, and is said aloud.

import { announce, tell } from "../common/announce.js";
import { NO_CHOICES, locked, placed, tied, unlocked, untied } from "./choices.js";
import { arrangement } from "./state.js";

// Sentences are known by their number in the original.
export function described({ first, last, ties }) {
  return [
    first !== null && { text: `${first + 1} comes first`, remove: () => unlock("first") },
    ...ties.map(([above, below]) => ({ text: `${below + 1} follows ${above + 1}`, remove: () => untie(above) })),
    last !== null && { text: `${last + 1} comes last`, remove: () => unlock("last") },
  ].filter(Boolean);
}

function apply(changes) {
  const [before, after] = [arrangement.value, changes].map(({ choices }) => described(choices).map(({ text }) => text));
  const made = after.filter((text) => !before.includes(text));
  const gone = before
    .filter((text) => !after.includes(text))
    .map((text) => `“${text}”`)
    .join(" and ");
  arrangement.commit({ ...arrangement.value, ...changes, proposal: null });
  if (made.length && gone) tell(`Sentence ${made[0]}. This replaces ${gone}.`);
  else if (made.length || gone) announce(gone ? `Removed ${gone}.` : `Sentence ${made[0]}.`);
}

// `order` is what the user saw, if an answer has changed the arrangement during their drag.
export function place(sentence, at, order = arrangement.value.order) {
  apply(placed({ order, choices: arrangement.value.choices }, sentence, at));
}

export const lock = (sentence, end) => apply(locked(arrangement.value, sentence, end));
export const unlock = (end) => apply(unlocked(arrangement.value, end));
export const tie = (above, below) => apply(tied(arrangement.value, above, below));
export const untie = (above) => apply(untied(arrangement.value, above));
export const clearChoices = () => apply({ choices: NO_CHOICES });
