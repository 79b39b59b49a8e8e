// "Order my text": its form, and the ways to take the result away.

import { tell } from "../common/announce.js";
import { $, fill, h } from "../common/dom.js";
import { bindFields, fileRow, frameScreen, onFilesChosen } from "../common/forms.js";
import { copy, download } from "../common/output.js";
import { checkSize, forgetFile, keepFile } from "../work/files.js";
import { startComparison } from "./comparison.js";
import { startModels } from "./models.js";
import { startProposing } from "./proposing.js";
import { read, startReading, task } from "./reading.js";
import { arrangement, form, textOf } from "./state.js";

const EXAMPLE = `As a result, they fall further behind at school.
For many children, the library is also the only quiet place to do homework.
Closing branches would therefore cost far more than it saves.
A public library is one of the few warm places where nobody has to pay.
When a branch closes, those children have nowhere else to go.`;

const ordered = () => arrangement.value?.order.map((each) => textOf(arrangement.value.sentences[each])) ?? [];

function setFile(file) {
  const old = form.value.file;
  form.update({ file, isOpen: true });
  if (old) forgetFile(old);
}

export function takeFiles([file, ...more]) {
  if (!file) return;
  task.run(`Reading ${file.name}…`, async (signal) => {
    checkSize([file]);
    const kept = await keepFile(file);
    if (signal.aborted) return forgetFile(kept);
    setFile(kept);
    read();
    if (more.length) tell(`One file is ordered at a time, so only ${file.name} was taken.`);
  });
}

function showForm() {
  const { file, text } = form.value;
  const remove = () => {
    task.stop();
    setFile(null);
    $("order-text").focus();
  };
  $("order-typed").hidden = file !== null;
  $("order-example").hidden = file !== null || text.trim() !== "";
  fill($("order-files"), file && fileRow(file, remove));
}

async function copyResult() {
  tell((await copy(ordered().join("\n"))) ? "Copied." : "The browser would not copy it. Use Download instead.");
}

export function printed() {
  return ordered().map((text) => h("p", { dir: "auto" }, text));
}

export function start() {
  frameScreen("order", form, arrangement);
  bindFields(form, { text: $("order-text"), motion: $("order-motion") });
  form.watch(showForm);
  startModels();
  startReading();
  startComparison();
  startProposing();
  onFilesChosen($("order-file"), takeFiles);
  $("order-choose").addEventListener("click", () => $("order-file").click());
  $("order-form").addEventListener("submit", (event) => {
    event.preventDefault();
    read();
  });
  $("order-example").addEventListener("click", () => {
    $("order-submit").focus();
    form.update({ text: EXAMPLE });
    read();
  });
  $("order-copy").addEventListener("click", copyResult);
  $("order-download").addEventListener("click", () => {
    download("ordered.txt", new Blob([ordered().join("\n"), "\n"], { type: "text/plain" }));
  });
}
