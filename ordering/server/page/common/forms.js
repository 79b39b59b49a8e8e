// What the two screens' forms have in common.

import { announce, tell } from "./announce.js";
import { $, h, setEnabled } from "./dom.js";
import { icon } from "./icons.js";

// Keeps each field and its key of `part` the same. A field is an element, or a list of radio buttons.
export function bindFields(part, fields) {
  for (const [key, field] of Object.entries(fields)) {
    const property = field.type === "checkbox" ? "checked" : "value";
    for (const input of field instanceof RadioNodeList ? field : [field]) {
      input.addEventListener("input", () => part.update({ [key]: field[property] }));
    }
    part.watch(() => {
      if (field[property] !== part.value[key]) field[property] = part.value[key];
    });
  }
}

export function onFilesChosen(input, take) {
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  });
}

export function fileRow(file, remove) {
  const size = file.size < 1e6 ? `${Math.ceil(file.size / 1e3)} kB` : `${(file.size / 1e6).toFixed(1)} MB`;
  const button = h("button.icon", { "aria-label": `Remove ${file.name}`, onclick: remove }, icon("close"));
  return h("li", {}, icon("file"), h("bdi", {}, file.name), h("span.hint", {}, size), button);
}

// Folds a screen's form away once it has a result, and wires its Undo and Redo.
export function frameScreen(name, form, history) {
  function show() {
    const hasResult = history.value !== null;
    $(`${name}-screen`).classList.toggle("filled", hasResult);
    $(`${name}-result`).hidden = $(`${name}-toggle`).hidden = !hasResult;
    $(`${name}-form`).hidden = hasResult && !form.value.isOpen;
    $(`${name}-toggle`).setAttribute("aria-expanded", form.value.isOpen);
    setEnabled($(`${name}-undo`), history.canUndo);
    setEnabled($(`${name}-redo`), history.canRedo);
  }

  form.watch(show);
  history.watch(show);
  history.watchSteps(show);
  $(`${name}-toggle`).addEventListener("click", () => form.update({ isOpen: !form.value.isOpen }));
  $(`${name}-undo`).addEventListener("click", () => history.undo() && announce("Undone."));
  $(`${name}-redo`).addEventListener("click", () => history.redo() && announce("Redone."));
}

// Shows a new result, unless the user has gone on working since the form was `asSent`.
export function reveal(name, form, asSent, heading, message) {
  const focused = document.activeElement;
  if ($(`${name}-screen`).hidden || form.value !== asSent) return tell(message);
  form.update({ isOpen: false });
  if (focused === document.body || $(`${name}-form`).contains(focused)) {
    heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  announce(message);
}
