// Keeps the parts of the work in localStorage. Every tab shows the same work, and follows the others' changes.

import { $ } from "../common/dom.js";

const PREFIX = "ordering-workbench:1:";
const parts = [];
const unkept = new Set();

// Storage may be forbidden or full. The work then goes on, under a warning.
export function noteKept(what, isKept) {
  unkept[isKept ? "delete" : "add"](what);
  $("no-storage").hidden = unkept.size === 0;
}

function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

export class Part {
  #key;
  #options;
  #text = null; // as this tab last read or wrote it
  #watchers = [];

  // A part that `givesWay` is nothing that the user made, and yields its room to the others.
  // `trim` returns as much of a value as is worth storing.
  constructor(name, isSound, empty, { givesWay = false, trim = (value) => value } = {}) {
    this.#key = PREFIX + name;
    this.#options = { givesWay, trim };
    Object.assign(this, { isSound, empty, value: empty });
    parts.push(this);
    this.follow();
  }

  // `watcher` is called now, and after each change with its cause, if it has one.
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher("start");
  }

  set(value, cause) {
    this.value = value;
    if (this.#options.givesWay) this.#write() || this.#erase();
    else noteKept(this, this.#write() || this.#writeInOthersRoom());
    for (const watcher of this.#watchers) watcher(cause);
  }

  update(changes) {
    this.set({ ...this.value, ...changes });
  }

  // Takes over what another tab has stored, unless this one holds the only copy of something.
  follow() {
    let text = this.#text;
    if (!attempt(() => (text = localStorage.getItem(this.#key)))) noteKept(PREFIX, false);
    if (text === this.#text || unkept.has(this)) return;
    this.#text = text;
    this.value = this.empty;
    attempt(() => {
      const found = JSON.parse(text);
      if (this.isSound(found)) this.value = found;
    });
    for (const watcher of this.#watchers) watcher("elsewhere");
  }

  #write() {
    if (this.value === this.empty) return this.#erase();
    return attempt(() => {
      const text = JSON.stringify(this.#options.trim(this.value));
      localStorage.setItem(this.#key, text);
      this.#text = text;
    });
  }

  #erase() {
    this.#text = null;
    return attempt(() => localStorage.removeItem(this.#key));
  }

  #writeInOthersRoom() {
    for (const part of parts) if (part.#options.givesWay) part.#erase();
    return this.#write();
  }
}

export function emptyAll() {
  for (const part of parts) part.set(part.empty);
}

// A tab that was asleep may have missed the others' changes.
for (const type of ["storage", "pageshow", "focus", "visibilitychange"]) {
  addEventListener(type, () => parts.forEach((part) => part.follow()));
}
