// What "Order my text" keeps. These shapes are also those of the saved file.

import { isFile } from "../work/files.js";
import { History } from "../work/history.js";
import { allOf, isFlag, isNumber, isObject, isText, listOf, objectOf, optional, orNull } from "../work/shapes.js";
import { Part } from "../work/storage.js";
import { asPins, countChoices, obeyedBy } from "./choices.js";

// A table's or a record's sentence may be an object, whose source and date count as evidence.
export const textOf = (sentence) => (isText(sentence) ? sentence : sentence?.text);

const areSentences = listOf((each) => isText(textOf(each)));
const areIndices = listOf(Number.isInteger);
const isReason = objectOf({
  probability: isNumber,
  features: (features) => isObject(features) && Object.values(features).every(isNumber),
});

function isConsistent({ sentences, choices, order, proposal }) {
  const size = (each) => countChoices(each) + asPins(each).before.length;
  const permutes = (each) => String([...each].sort((a, b) => a - b)) === String([...sentences.keys()]);
  return (
    [order, ...(proposal?.orders ?? [])].every(permutes) &&
    (!proposal || (proposal.orders.length > 0 && proposal.reasons.length === order.length)) &&
    size(obeyedBy(order, choices)) === size(choices)
  );
}

const isArrangement = allOf(
  objectOf({
    sentences: areSentences,
    motion: isText,
    model: orNull(isText), // null for the server's own
    choices: objectOf({
      first: orNull(Number.isInteger),
      last: orNull(Number.isInteger),
      ties: listOf(areIndices),
      drops: listOf(objectOf({ sentence: Number.isInteger, above: areIndices, below: areIndices })),
    }),
    order: areIndices, // as it is shown
    // Null until the server has answered these choices. `reasons` explain the first of `orders`.
    proposal: orNull(
      objectOf({ orders: listOf(areIndices), hasAll: isFlag, reasons: listOf(isReason), calibrated: isFlag }),
    ),
  }),
  isConsistent,
);

const isReading = objectOf({
  name: isText,
  input: isText,
  texts: listOf(objectOf({ sentences: areSentences, motion: optional(isText) })),
  omitted: listOf(objectOf({ kind: isText, text: isText })),
  warnings: listOf(isText),
});

export const form = new Part(
  "order-form",
  objectOf({ text: isText, motion: isText, file: orNull(isFile), isOpen: isFlag }),
  { text: "", motion: "", file: null, isOpen: true },
);
export const reading = new Part("reading", orNull(isReading), null, { givesWay: true });
export const arrangement = new History("arrangement", isArrangement);
// Texts that the user has worked on and then left for another.
export const others = new Part("other-arrangements", listOf(isArrangement), []);
