// Starts both screens, and shows the one that the address names.

import { $ } from "./common/dom.js";
import { addIcons } from "./common/icons.js";
import * as order from "./order/screen.js";
import * as speech from "./speech/screen.js";
import { startWorkMenu } from "./work/menu.js";

const SCREENS = { order, speech };
const shown = () => (location.hash === "#speech" ? "speech" : "order");

function show() {
  for (const name of Object.keys(SCREENS)) {
    $(`${name}-screen`).hidden = name !== shown();
    $(`${name}-tab`).setAttribute("aria-current", name === shown() ? "page" : "false");
  }
  document.title = `${$(`${shown()}-tab`).textContent} · Ordering`;
}

function undoByKey(event) {
  const isTyping = event.target.matches("textarea, input[type=text], input[type=number]");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping) return;
  const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!action || document.querySelector("dialog, [role=menu], .lifted, .dragged")) return;
  event.preventDefault();
  $(`${shown()}-${action}`).click();
}

// A file that missed its target would replace the page, so the whole window is the target.
function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("receiving");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("receiving"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("receiving");
    SCREENS[shown()].takeFiles([...event.dataTransfer.files]);
  });
}

addIcons();
startWorkMenu();
order.start();
speech.start();
acceptDrops();
addEventListener("hashchange", show);
addEventListener("keydown", undoByKey);
addEventListener("beforeprint", () => $("sheet").replaceChildren(...SCREENS[shown()].printed()));
show();
