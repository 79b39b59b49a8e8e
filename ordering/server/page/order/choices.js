// The user's choices: a sentence that is `first`, one that is `last`, and `ties` of [above, below].
// The order on the screen always obeys them. Each change builds the new order, and keeps only the choices that
// it obeys, so they can never contradict each other.

export const NO_CHOICES = { first: null, last: null, ties: [] };

export const countChoices = ({ first, last, ties }) => (first !== null) + (last !== null) + ties.length;

export const isTied = ({ ties }, above, below) => ties.some(([a, b]) => a === above && b === below);

export function obeyedBy(order, { first, last, ties }) {
  return {
    first: order[0] === first ? first : null,
    last: order.at(-1) === last ? last : null,
    ties: ties.filter(([above, below]) => order.includes(above) && order[order.indexOf(above) + 1] === below),
  };
}

// The sentences that are tied on from `sentence`, one after another, short of `stop`.
function runFrom(sentence, ties, stop) {
  const next = new Map(ties);
  const run = [];
  for (let each = next.get(sentence); each !== undefined && each !== stop; each = next.get(each)) run.push(each);
  return run;
}

export function tied({ order, choices }, above, below) {
  if (isTied(choices, above, below)) return { order, choices };
  return { order, choices: obeyedBy(order, { ...choices, ties: [...choices.ties, [above, below]] }) };
}

export function untied({ order, choices }, above) {
  return { order, choices: { ...choices, ties: choices.ties.filter(([each]) => each !== above) } };
}

// `end` is "first" or "last". The sentences that are tied to it come along.
export function locked({ order, choices }, sentence, end) {
  const run =
    end === "first"
      ? [sentence, ...runFrom(sentence, choices.ties, choices.last)]
      : [
          sentence,
          ...runFrom(
            sentence,
            choices.ties.map(([a, b]) => [b, a]),
            choices.first,
          ),
        ].reverse();
  const rest = order.filter((each) => !run.includes(each));
  const next = end === "first" ? [...run, ...rest] : [...rest, ...run];
  return { order: next, choices: obeyedBy(next, { ...choices, [end]: sentence }) };
}

export function unlocked({ order, choices }, end) {
  return { order, choices: { ...choices, [end]: null } };
}

// A drop at index `at`. The sentence leaves the one that was above it, and brings those that are tied below it.
export function placed({ order, choices }, sentence, at) {
  if (at === 0) return locked({ order, choices }, sentence, "first");
  const others = order.filter((each) => each !== sentence);
  if (at === others.length) {
    const next = [...others, sentence];
    return { order: next, choices: obeyedBy(next, { ...choices, last: sentence }) };
  }
  const above = others[at - 1];
  const followers = runFrom(sentence, choices.ties, choices.last);
  const run = followers.includes(above) ? [sentence] : [sentence, ...followers];
  const next = others.filter((each) => !run.includes(each));
  next.splice(next.indexOf(above) + 1, 0, ...run);
  return tied({ order: next, choices: obeyedBy(next, choices) }, above, sentence);
}

// Follows the sentences of `before` into `after`, an edited text. Both are lists of strings.
export function carriedOver({ first, last, ties }, before, after) {
  const unclaimed = [...after];
  const moved = before.map((text) => {
    const at = unclaimed.indexOf(text);
    if (at < 0) return null;
    unclaimed[at] = null;
    return at;
  });
  const choices = {
    first: moved[first] ?? null,
    last: moved[last] ?? null,
    ties: ties.map((pair) => pair.map((each) => moved[each])).filter((pair) => !pair.includes(null)),
  };
  // Ties all the way from the first to the last would leave no room for a new sentence.
  const opening = [choices.first, ...runFrom(choices.first, choices.ties)];
  return opening.includes(choices.last) && opening.length < after.length ? { ...choices, last: null } : choices;
}
