// The user's choices: a sentence that is `first`, one that is `last`, and `ties` of [above, below].
// A tie that was made by a drop also has an entry in `drops`, with the sentences that it passed, which stay `above`
// or `below` it. Otherwise a model could undo the drop by fetching the sentence above to the old place.
// The order on the screen always obeys them. Each change builds the new order, and keeps only the choices that
// it obeys, so they can never contradict each other.

export const NO_CHOICES = { first: null, last: null, ties: [], drops: [] };

export const countChoices = ({ first, last, ties }) => (first !== null) + (last !== null) + ties.length;

export const isTied = ({ ties }, above, below) => ties.some(([a, b]) => a === above && b === below);

const among = (sentences, wanted) => sentences.filter((each) => wanted.includes(each));
const withTies = (drops, ties) => drops.filter(({ sentence }) => ties.some(([, below]) => below === sentence));

export function obeyedBy(order, { first, last, ties, drops }) {
  const kept = ties.filter(([above, below]) => order.includes(above) && order[order.indexOf(above) + 1] === below);
  const holding = ({ sentence, above, below }) => {
    const at = order.indexOf(sentence);
    return { sentence, above: among(order.slice(0, at), above), below: among(order.slice(at + 1), below) };
  };
  return {
    first: order[0] === first ? first : null,
    last: order.at(-1) === last ? last : null,
    ties: kept,
    drops: withTies(drops, kept).map(holding),
  };
}

// The keys of a record for the server.
export function asPins({ first, last, ties, drops }) {
  const before = drops.flatMap(({ sentence, above, below }) => [
    ...above.map((each) => [each, sentence]),
    ...below.map((each) => [sentence, each]),
  ]);
  return { first, last, blocks: ties, before };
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
  return { order, choices: obeyedBy(order, { ...choices, ties: choices.ties.filter(([each]) => each !== above) }) };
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
  const isAbove = (list, each) => list.indexOf(each) < list.indexOf(sentence);
  const earlier = choices.drops.find((each) => each.sentence === sentence);
  const passed = others.filter((each) => isAbove(order, each) !== isAbove(next, each));
  const all = earlier ? [...passed, ...earlier.above, ...earlier.below] : passed;
  // `obeyedBy` keeps each of them on the side where it now is.
  const drops = [...choices.drops.filter((each) => each !== earlier), { sentence, above: all, below: all }];
  const ties = [...choices.ties.filter(([, below]) => below !== sentence), [above, sentence]];
  return { order: next, choices: obeyedBy(next, { ...choices, ties, drops }) };
}

// Follows the sentences of `before` into `after`, an edited text. Both are lists of strings.
export function carriedOver({ first, last, ties, drops }, before, after) {
  const unclaimed = [...after];
  const moved = before.map((text) => {
    const at = unclaimed.indexOf(text);
    if (at < 0) return null;
    unclaimed[at] = null;
    return at;
  });
  const found = (sentences) => sentences.map((each) => moved[each]).filter((each) => each !== null);
  const keptTies = ties.map(found).filter((pair) => pair.length === 2);
  const followed = ({ sentence, above, below }) => ({
    sentence: moved[sentence],
    above: found(above),
    below: found(below),
  });
  const choices = {
    first: moved[first] ?? null,
    last: moved[last] ?? null,
    ties: keptTies,
    drops: withTies(drops.map(followed), keptTies),
  };
  // Ties all the way from the first to the last would leave no room for a new sentence.
  const opening = [choices.first, ...runFrom(choices.first, choices.ties)];
  return opening.includes(choices.last) && opening.length < after.length ? { ...choices, last: null } : choices;
}
