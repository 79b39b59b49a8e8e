// Says what just happened.

import { $, h } from "./dom.js";

const TOAST_TIME = 5000; // milliseconds
let timer;

// To a screen reader only. Messages are added, so that a quick second one does not cut off the first.
export function announce(text) {
  const region = $("announcements");
  region.append(h("p", {}, text));
  if (region.children.length > 3) region.firstChild.remove();
}

// To everyone.
export function tell(text) {
  announce(text);
  Object.assign($("toast"), { textContent: text, hidden: false });
  clearTimeout(timer);
  timer = setTimeout(() => ($("toast").hidden = true), TOAST_TIME);
}
