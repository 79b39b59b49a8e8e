// The choice of model, and the wait while one is fetched.

import { Problem, listModels, listModelsSoon, post } from "../common/api.js";
import { $, fill, h } from "../common/dom.js";
import { Task } from "../common/task.js";
import { plainly } from "../common/words.js";
import { arrangement } from "./state.js";

const LABELS = new Map([
  ["lite", "Quick"],
  ["neural", "Better"],
  ["accurate", "Best"],
]);
const select = $("order-model");
const task = new Task($("model-task"), () => select, { changed: show });
let listing = null;
let listed = null; // a promise
let wanted = null;

const labelOf = (name) => LABELS.get(name) ?? name;
const entryOf = (name) => listing?.models.find((each) => each.name === name);

function list() {
  listed = listModels()
    .then(
      (found) => (listing = found),
      () => null,
    )
    .then(show);
  return listed;
}

// Saved work may name a model that this server lacks. Null stands for the server's own.
export async function offered(name) {
  await listed;
  if (!listing) await list();
  return !listing || entryOf(name) ? name : null;
}

function show() {
  const name = task.isRunning ? wanted : arrangement.value?.model;
  const models = listing?.models ?? [{ name: name ?? "Default" }];
  const labels = models.map(({ name, megabytes, downloaded }) =>
    downloaded < megabytes ? `${labelOf(name)} (${megabytes} MB download)` : labelOf(name),
  );
  // Replacing the options would close the list under the user's hand.
  if (String(labels) !== String([...select.options].map(({ text }) => text))) {
    fill(
      select,
      models.map(({ name }, at) => h("option", { value: name }, labels[at])),
    );
  }
  if (listing) select.value = entryOf(name) ? name : listing.default;
}

function switchTo(name) {
  const label = labelOf(name);
  wanted = name;
  task.run(`Loading the model “${label}”…`, async (signal) => {
    listing = await post(`v1/models/${encodeURIComponent(name)}`, undefined, signal);
    while (entryOf(name)?.state === "loading") {
      const { downloaded, megabytes } = entryOf(name);
      if (downloaded < megabytes) task.progress(`Downloading the model “${label}”:`, downloaded, megabytes);
      else task.progress(`Loading the model “${label}”…`);
      listing = await listModelsSoon(signal);
    }
    const { state, error } = entryOf(name) ?? {};
    if (state !== "ready")
      throw new Problem(`The model “${label}” could not be loaded. ${error ? plainly(error) : ""}`);
    if (arrangement.value) arrangement.commit({ ...arrangement.value, model: name, proposal: null });
  });
}

export function startModels() {
  list();
  arrangement.watch(show);
  select.addEventListener("change", () => switchTo(select.value));
}
