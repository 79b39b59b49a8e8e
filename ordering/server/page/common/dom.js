// Builds elements. Strings only ever become text nodes, so nobody's text can become markup.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

// `selector` is a tag and its classes, as in "p.hint". An attribute such as `onclick` adds a listener.
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

// A `disabled` button would lose the focus just as its user reached the last step.
export function setEnabled(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

export function meter(share) {
  const bar = h("span");
  bar.style.width = `${100 * Math.min(share, 1)}%`;
  return h("span.meter", { "aria-hidden": "true" }, bar);
}
