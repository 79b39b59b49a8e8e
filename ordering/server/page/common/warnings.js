// The server's warnings, of which a damaged file can give very many.

import { h } from "./dom.js";

const SHOWN = 4;

export function warningList(warnings) {
  const list = (texts) =>
    h(
      "ul",
      {},
      texts.map((text) => h("li", {}, text)),
    );
  const rest = warnings.slice(SHOWN);
  const more = rest.length > 0 && h("details.options", {}, h("summary", {}, `${rest.length} more`), list(rest));
  return h("div", {}, list(warnings.slice(0, SHOWN)), more);
}
