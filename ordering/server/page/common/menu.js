// A menu under a button.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { keyed } from "./redraw.js";

const MARGIN = 8; // pixels
let closeOpen = null;

export const closeMenu = () => closeOpen?.();

// `items` are [label, function]; anything false among them is skipped, and "-" is a rule.
export function toggleMenu(button, items) {
  const wasOpen = button.getAttribute("aria-expanded") === "true";
  closeMenu();
  if (wasOpen) return;
  const listening = new AbortController();

  function close() {
    const hadFocus = menu.contains(document.activeElement);
    listening.abort();
    closeOpen = null;
    menu.remove();
    button.removeAttribute("aria-expanded");
    // An answer from the server may have redrawn the button meanwhile.
    if (hadFocus) (button.isConnected ? button : keyed(button.dataset.key))?.focus({ preventScroll: true });
  }

  function entry(item) {
    if (item === "-") return h("hr");
    const onclick = () => {
      close();
      item[1]();
    };
    return h("button", { role: "menuitem", tabindex: -1, onclick }, item[0]);
  }

  function onkeydown(event) {
    if (event.key === "Escape" || event.key === "Tab") return close();
    const at = entries.indexOf(document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    entries.at(next % entries.length).focus();
  }

  const label = button.getAttribute("aria-label") ?? button.textContent;
  const menu = h("div.menu", { role: "menu", "aria-label": label, onkeydown }, items.filter(Boolean).map(entry));
  const entries = [...menu.querySelectorAll("button")];
  document.body.append(menu);
  place(menu, button.getBoundingClientRect());
  button.setAttribute("aria-expanded", "true");
  entries[0].focus({ preventScroll: true });
  closeOpen = close;
  const closeIfOutside = ({ target }) => menu.contains(target) || button.contains(target) || close();
  addEventListener("pointerdown", closeIfOutside, { signal: listening.signal, capture: true });
  addEventListener("hashchange", close, { signal: listening.signal });
}

function place(menu, anchor) {
  const fitsBelow = anchor.bottom + menu.offsetHeight + MARGIN < innerHeight;
  const top = fitsBelow ? anchor.bottom + 4 : Math.max(MARGIN, anchor.top - menu.offsetHeight - 4);
  menu.style.top = `${scrollY + top}px`;
  menu.style.left = `${scrollX + Math.max(MARGIN, anchor.right - menu.offsetWidth)}px`;
}

// `items` is called when the menu opens.
export function menuButton(key, label, items) {
  const onclick = ({ currentTarget }) => toggleMenu(currentTarget, items());
  const attributes = { "data-key": key, "aria-label": label, "aria-haspopup": "menu", title: "More", onclick };
  return h("button.icon", attributes, icon("more"));
}
