// Replaces part of the page without losing the user's place. A `data-key` names a control across redraws,
// and a `data-item` a row.

import { fill } from "./dom.js";

const GLIDE = { duration: 220, easing: "ease-out" };
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const keyed = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`);

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function placesIn(root) {
  const origin = root.getBoundingClientRect();
  const entries = [...root.querySelectorAll("[data-item]")].map((row) => {
    const { left, top } = row.getBoundingClientRect();
    return [row.dataset.item, { row, left, top: top - origin.top }];
  });
  return new Map(entries);
}

// `fallback` takes the focus if the control that had it is gone.
export function redraw(root, children, fallback) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const wasInView = focused && isInView(focused);
  const open = [...root.querySelectorAll("details[open] > [data-key]")].map((summary) => summary.dataset.key);
  const before = placesIn(root);
  fill(root, children);
  for (const key of open) keyed(key)?.parentElement.setAttribute("open", "");
  if (focused) {
    const same = keyed(focused.dataset.key ?? "");
    (same ?? fallback?.())?.focus({ preventScroll: true });
    if (focused.matches("textarea")) same?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    if (wasInView) same?.scrollIntoView({ block: "nearest" });
  }
  if (calm.matches) return;
  for (const [item, { row, left, top }] of placesIn(root)) {
    const old = before.get(item);
    if (old?.left === left && old.top !== top) row.animate({ translate: [`0 ${old.top - top}px`, "0 0"] }, GLIDE);
  }
}
