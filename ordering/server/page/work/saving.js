// All the work as one JSON file. Later releases must go on opening every format that was ever written.

import { Problem } from "../common/api.js";
import * as order from "../order/state.js";
import * as speech from "../speech/state.js";
import { base64Of, forgetFile, keepFile } from "./files.js";
import { isObject, isText } from "./shapes.js";
import { emptyAll } from "./storage.js";

const KIND = "ordering-workbench";
const FORMAT = 1;
const PARTS = {
  orderForm: order.form,
  reading: order.reading,
  arrangement: order.arrangement,
  otherArrangements: order.others,
  speechForm: speech.form,
  speech: speech.speech,
  earlierSpeeches: speech.earlier,
};

const filesIn = ({ orderForm, speechForm }) => [orderForm.file, ...speechForm.files].filter(Boolean);
const current = () => Object.fromEntries(Object.entries(PARTS).map(([name, part]) => [name, part.value]));

export const hasWork = () => Object.values(PARTS).some((part) => part.value !== part.empty);

export async function packWork() {
  const work = current();
  const files = await Promise.all(filesIn(work).map(async (file) => [file.id, await base64Of(file)]));
  const saved = { kind: KIND, format: FORMAT, ...work, files: Object.fromEntries(files) };
  return new Blob([JSON.stringify(saved, null, 1), "\n"], { type: "application/json" });
}

// Checks all of the file, and changes nothing.
export async function unpackWork(file) {
  const refusal = (cause) => new Problem(`${file.name} ${cause} Nothing here was changed.`, []);
  const text = await file.text().catch(() => "");
  const damaged = refusal("is damaged, and cannot be opened.");
  let saved = null;
  try {
    saved = JSON.parse(text);
  } catch {
    if (text.slice(0, 100).includes(KIND)) throw damaged;
  }
  if (saved?.kind !== KIND) throw refusal("is not work that was saved from this page.");
  if (saved.format > FORMAT) throw refusal("was saved by a newer version of Ordering. Upgrade to open it.");
  const isSound = Object.entries(PARTS).every(([name, part]) => part.isSound(saved[name]));
  if (saved.format !== FORMAT || !isSound || !isObject(saved.files)) throw damaged;
  try {
    return { saved, contents: new Map(filesIn(saved).map((each) => [each, decoded(each, saved.files[each.id])])) };
  } catch {
    throw damaged;
  }
}

// Null stands for a file that the browser had lost when the work was saved.
function decoded({ name, size }, base64) {
  if (base64 === null) return null;
  const binary = atob(base64);
  if (!isText(base64) || binary.length !== size) throw new RangeError(name);
  const bytes = new Uint8Array(size);
  for (let at = 0; at < size; at++) bytes[at] = binary.charCodeAt(at);
  return new File([bytes], name);
}

export async function replaceWork({ saved, contents }) {
  for (const [entry, file] of contents) entry.id = file ? (await keepFile(file)).id : "lost";
  const old = filesIn(current());
  emptyAll();
  for (const [name, part] of Object.entries(PARTS)) part.set(saved[name]);
  await Promise.all(old.map(forgetFile));
}
