// Building elements. Strings only ever become text nodes, so users' text cannot become markup.

export const byId = (id) => document.getElementById(id);

/** `element("button.primary", {onclick, title}, "Text", child)`. Null and false children are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name === "style") Object.entries(value).forEach((pair) => node.style.setProperty(...pair));
    else if (value != null) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach((pair) => node.setAttribute(...pair));
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
export const meter = (share) => element("span.meter", { style: { "--share": share } });
export const key = (name) => element("kbd", {}, name);

export const empty = (title, ...rest) => element("div.empty", {}, element("h2", {}, title), rest);

export function failed(title, error, retry) {
  return empty(title, element("p", { role: "alert" }, error.message), element("button", { onclick: retry }, "Try again"));
}

/** Each call gives a function that says whether it is still the last, so that a late answer can be dropped. */
export function turns() {
  let last = 0;
  return () => {
    const mine = ++last;
    return () => mine === last;
  };
}
