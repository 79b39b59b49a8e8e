// Lets rows (`data-item`) be moved within and between lists (`data-list`), by mouse, finger or keyboard.

import Sortable from "../vendor/sortablejs-1.15.7/sortable.esm.js";
import { announce } from "./announce.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { calm } from "./redraw.js";

export function grip(key, label) {
  const attributes = { "data-key": key, "aria-label": label, "aria-describedby": "lift-help", title: "Drag to move" };
  return h("button.icon.grip", attributes, icon("grip"));
}

const placeOf = (row) => ({ list: row.parentElement, at: [...row.parentElement.children].indexOf(row) });

// Sortable has one drag for the whole page, which redrawing any list would end.
let isAnyHeld = false;
const waiting = new Set();

// `draw` fills `root`, and `dropped` gets a row, its new list and its index there.
// Returns the function that redraws, which waits while a row is in the user's hand.
export function makeMovable(root, draw, dropped) {
  let sortables = [];
  let held = null; // the row, and where it came from
  let isStepping = false;

  function redraw() {
    if (isAnyHeld) return void waiting.add(redraw);
    waiting.delete(redraw);
    for (const each of sortables) each.destroy();
    draw();
    sortables = lists().map((list) => new Sortable(list, options));
  }

  const lists = () => [...root.querySelectorAll("[data-list]")];

  function hold(row) {
    held = { row, ...placeOf(row) };
    isAnyHeld = true;
  }

  function release() {
    const from = held;
    held = null;
    isAnyHeld = false;
    const { list, at } = placeOf(from.row);
    const hasMoved = list !== from.list || at !== from.at;
    if (hasMoved) {
      from.row.querySelector(".grip").focus({ preventScroll: true });
      dropped(from.row, list, at);
    }
    for (const each of waiting) each();
    return hasMoved;
  }

  function putBack() {
    held.row.remove();
    held.list.insertBefore(held.row, held.list.children[held.at] ?? null);
  }

  const options = {
    group: root.id,
    animation: calm.matches ? 0 : 140,
    forceFallback: true, // the same look and behaviour for a mouse and a finger
    fallbackOnBody: true,
    fallbackTolerance: 4,
    fallbackClass: "dragged",
    ghostClass: "gap",
    filter: "button:not(.grip), textarea, details",
    preventOnFilter: false,
    scrollSensitivity: 90, // clears the toolbar
    onChoose: ({ item }) => hold(item),
    onStart: () => document.body.classList.add("dragging"),
    onUnchoose: ({ originalEvent }) => {
      document.body.classList.remove("dragging");
      // Sortable is still at work on the rows.
      queueMicrotask(() => {
        if (!held) return;
        if (originalEvent?.type.endsWith("cancel")) putBack();
        release();
      });
    },
  };

  function step(row, key) {
    const isUp = key === "ArrowUp" || key === "Home";
    const list = row.parentElement;
    const neighbour = isUp ? row.previousElementSibling : row.nextElementSibling;
    if (key === "Home" || key === "End") list[isUp ? "prepend" : "append"](row);
    else if (neighbour) neighbour[isUp ? "before" : "after"](row);
    else lists()[lists().indexOf(list) + (isUp ? -1 : 1)]?.[isUp ? "append" : "prepend"](row);
    const place = placeOf(row);
    announce(`${place.list.getAttribute("aria-label")}: place ${place.at + 1} of ${place.list.children.length}.`);
  }

  // A row that is moved in the document loses the focus, which must not count as leaving it.
  function keepingFocus(control, move) {
    isStepping = true;
    move();
    control.focus({ preventScroll: true });
    control.closest("[data-item]").scrollIntoView({ block: "nearest" });
    isStepping = false;
  }

  const isLifted = () => held?.row.classList.contains("lifted");

  function putDown() {
    held.row.classList.remove("lifted");
    if (!release()) announce("Left where it was.");
  }

  function cancel() {
    keepingFocus(held.row.querySelector(".grip"), putBack);
    putDown();
  }

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!target.matches(".grip") || (held && !isLifted())) return;
    if (key === " " || key === "Enter") {
      event.preventDefault();
      if (event.repeat) return;
      if (held) return putDown();
      hold(target.closest("[data-item]"));
      held.row.classList.add("lifted");
      announce("Picked up. The arrow keys move it, Space puts it down, and Escape cancels.");
    } else if (held && ["ArrowUp", "ArrowDown", "Home", "End"].includes(key)) {
      event.preventDefault();
      keepingFocus(target, () => step(held.row, key));
    } else if (held && (key === "Escape" || key === "Tab")) cancel();
  });

  root.addEventListener("focusout", () => {
    if (!isLifted() || isStepping) return;
    held.row.classList.remove("lifted");
    // Rows cannot be moved while the focus is leaving one.
    queueMicrotask(() => {
      putBack();
      release();
    });
  });

  // A mouse may take a row anywhere. A finger on the words scrolls the page.
  function choosePointer({ pointerType }) {
    if (isLifted()) cancel();
    for (const each of sortables) each.option("handle", pointerType === "mouse" ? ".card" : ".grip");
  }
  root.addEventListener("pointerdown", choosePointer, { capture: true });

  return redraw;
}
