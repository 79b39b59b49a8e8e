// Runs one piece of work at a time, and shows that it is busy or why it failed.

import { announce } from "./announce.js";
import { Problem } from "./api.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

export class Task {
  static #all = [];
  #place;
  #home;
  #changed;
  #isDismissible;
  #running = null;

  // `home` returns the element that takes the focus from a button that goes away.
  constructor(place, home, { changed = () => {}, isDismissible = true } = {}) {
    [this.#place, this.#home, this.#changed, this.#isDismissible] = [place, home, changed, isDismissible];
    Task.#all.push(this);
  }

  static stopAll() {
    for (const task of Task.#all) task.stop();
  }

  get isRunning() {
    return this.#running !== null;
  }

  // Replaces any earlier work. `work` gets an abort signal. Without a label, nothing shows unless it fails.
  async run(label, work) {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    this.#show(label && this.#busy(label));
    this.#changed();
    if (label) announce(label);
    try {
      await work(signal);
      if (!signal.aborted) this.stop();
    } catch (error) {
      if (signal.aborted) return;
      const message = error instanceof Problem ? error.message : `Something went wrong in the page: ${error}`;
      this.fail(message, error.actions ?? [["Try again", () => this.run(label, work)]]);
      if (!(error instanceof Problem)) reportError(error);
    }
  }

  stop() {
    this.#running?.abort();
    this.#running = null;
    this.#show(null);
    this.#changed();
  }

  fail(message, actions = []) {
    this.stop();
    const buttons = actions.map(([label, onclick]) => h("button", { onclick }, label));
    const kind = actions.length > 1 ? "div.notice" : "div.notice.problem"; // a question is no fault
    const dismiss = h("button.icon", { "aria-label": "Dismiss", onclick: () => this.stop() }, icon("close"));
    this.#show(h(kind, { role: "alert" }, h("p", {}, message), buttons, this.#isDismissible && dismiss));
  }

  // Without `done` and `total`, the bar only shows that something is going on.
  progress(label, done, total) {
    const bar = this.#place.querySelector("progress");
    if (!bar) return;
    this.#place.querySelector("p").textContent = total ? `${label} ${done} of ${total} MB` : label;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }

  #busy(label) {
    const onclick = () => {
      this.stop();
      announce("Cancelled.");
    };
    const bar = h("progress", { "aria-label": label });
    return h("div.notice.busy", {}, h("div", {}, h("p", {}, label), bar), h("button", { onclick }, "Cancel"));
  }

  #show(notice) {
    if (this.#place.contains(document.activeElement)) this.#home().focus({ preventScroll: true });
    fill(this.#place, notice);
    if (notice && !this.#place.closest(".bar")) notice.scrollIntoView({ block: "nearest" });
  }
}
