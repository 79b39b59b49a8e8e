// A part of the work whose changes can be undone. Its value is null until there is one.

import { listOf, objectOf } from "./shapes.js";
import { Part } from "./storage.js";

const STEPS = 200;
const STEPS_STORED = 15; // each is a whole copy, and storage is small

export class History extends Part {
  #steps;
  #last = {};

  constructor(name, isSound) {
    super(name, (value) => value === null || isSound(value), null);
    const trim = ({ past, future }) => ({ past: past.slice(-STEPS_STORED), future: future.slice(-STEPS_STORED) });
    const shape = objectOf({ past: listOf(isSound), future: listOf(isSound) });
    this.#steps = new Part(`${name}-steps`, shape, { past: [], future: [] }, { givesWay: true, trim });
  }

  get canUndo() {
    return this.#steps.value.past.length > 0;
  }

  get canRedo() {
    return this.#steps.value.future.length > 0;
  }

  watchSteps(watcher) {
    this.#steps.watch(watcher);
  }

  // Changes in a row that name the same `run`, such as the letters typed in one field, make one step.
  commit(value, { run, cause } = {}) {
    const continues = run && run === this.#last.run && this.value === this.#last.value;
    if (this.value !== null && !continues) {
      this.#steps.set({ past: [...this.#steps.value.past, this.value].slice(-STEPS), future: [] });
    }
    this.#last = { run, value };
    this.set(value, cause);
  }

  undo() {
    return this.#travel("past", "future");
  }

  redo() {
    return this.#travel("future", "past");
  }

  #travel(to, from) {
    const steps = this.#steps.value;
    if (!steps[to].length || this.value === null) return false;
    this.#last = {};
    this.#steps.set({ [to]: steps[to].slice(0, -1), [from]: [...steps[from], this.value] });
    this.set(steps[to].at(-1));
    return true;
  }
}
