// Questions that need an answer before anything else. Each resolves to undefined if it is dismissed.

import { h } from "./dom.js";
import { keyed } from "./redraw.js";

function ask(title, content) {
  const opener = document.activeElement;
  return new Promise((resolve) => {
    function answer(value) {
      if (!dialog.isConnected) return;
      dialog.close();
      dialog.remove();
      if (!opener.isConnected) keyed(opener.dataset.key ?? "")?.focus();
      resolve(value);
    }

    const { body, actions } = content(answer);
    const dialog = h(
      "dialog",
      { "aria-label": title, onclose: () => answer() },
      h("h2", {}, title),
      body,
      h("p.actions", {}, h("button", { onclick: () => answer() }, "Cancel"), actions),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function confirmLoss(title, text, label) {
  return ask(title, (answer) => ({
    body: h("p", {}, text),
    actions: h("button.danger", { onclick: () => answer(true) }, label),
  }));
}

// Each option has a `value` and a `text`, and may have a `note`.
export function pick(title, options) {
  return ask(title, (answer) => {
    const entry = ({ value, text, note }) => {
      const words = [h("span.writing", { dir: "auto" }, text), " ", note && h("span.hint", {}, note)];
      return h("li", {}, h("button", { onclick: () => answer(value) }, words));
    };
    return { body: h("ul.picks", {}, options.map(entry)) };
  });
}
