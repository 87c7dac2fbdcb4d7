// Builds elements. A string only ever becomes a text node, so nothing in a document is markup.

/** `h("a.quiet", {href, onclick}, ...children)`. Attributes are optional; falsy children vanish. */
export function h(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = (event) => void value(event); // false would cancel it
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export function svg(name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

export const notice = (...content) => h("p.notice", { role: "status" }, content);
const problem = (error) => h("p.problem", { role: "alert" }, error.message);
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const field = (label, control) => h("label.field", h("span", label), control);
export const choice = (name, options, chosen) =>
  h("select", { name }, Object.entries(options).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label)));

export function clip(text, longest = 60) {
  const characters = Array.from(text.replace(/\s+/g, " "));
  return characters.slice(0, longest).join("") + (characters.length > longest ? "…" : "");
}

const latest = new WeakMap();

/** Fills an element with what `make` gives, or else its error and `otherwise`. A later call wins. */
export async function load(element, make, otherwise = () => null) {
  const turn = {};
  latest.set(element, turn);
  element.setAttribute("aria-busy", "true");
  const content = await make(() => latest.get(element) === turn).catch((error) => [problem(error), otherwise()]);
  if (latest.get(element) !== turn) return;
  element.removeAttribute("aria-busy");
  fill(element, content);
}

/** Appends items a batch at a time, with a button for more. Gives both elements. */
export function paged(container, items, render, batch = 100) {
  let shown = 0;
  const more = h("button.more", { onclick: extend });
  function extend() {
    container.append(...items.slice(shown, (shown += batch)).map(render));
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
  }
  extend();
  return [container, more];
}

/** A `details` whose content is made when it is first opened. */
export function folded(selector, summary, make, open = false) {
  const element = h(selector, { open }, h("summary", summary));
  const unfold = () => element.append(h("div", make()));
  if (open) unfold();
  else element.addEventListener("toggle", unfold, { once: true });
  return element;
}
