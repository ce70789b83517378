// Choosing categories by typing part of a name.

import { byId, element, fill, key, number } from "./dom.js";
import { categoryName, taxonomy } from "./taxonomy.js";

const OPTIONS_SHOWN = 60;

const dialog = byId("picker");
const filter = byId("picker-filter");
let request, matches, cursor, ticked;

/** `first` are listed first. With `several`, Shift+Enter ticks more than one. With `anything`, "" is a choice too. */
export function pickCategories({ title, first = [], several = false, anything = false, onPick }) {
  request = { first, several, anything, onPick };
  ticked = new Set();
  filter.value = "";
  fill(byId("picker-title"), title);
  dialog.showModal();
  match();
}

function match() {
  const typed = filter.value.trim().toLowerCase();
  const words = typed.split(/\s+/);
  const rank = ({ name, category }) => {
    const likely = request.first.indexOf(category);
    const closeness = [name.toLowerCase() === typed, name.toLowerCase().startsWith(typed), name.toLowerCase().includes(typed), true];
    return closeness.indexOf(true) * 100 + (likely < 0 ? 99 : likely);
  };
  matches = taxonomy.categories
    .filter(({ category }) => words.every((word) => category.toLowerCase().includes(word)))
    .sort((one, other) => rank(one) - rank(other))
    .map(({ category }) => category);
  if (request.anything && !typed) matches.unshift("");
  cursor = 0;
  draw();
}

function draw() {
  const option = (label, at) =>
    element(
      "li",
      { id: `option-${at}`, role: "option", "aria-selected": at === cursor, onclick: (event) => choose(label, event.shiftKey) },
      label ? categoryName(label) : "All categories",
      ticked.has(label) && element("span.tick", {}, "✓"),
    );
  const hidden = matches.length - OPTIONS_SHOWN;
  fill(
    byId("picker-options"),
    matches.slice(0, OPTIONS_SHOWN).map(option),
    hidden > 0 && element("li.muted", {}, `${number(hidden)} more. Type to narrow the list.`),
    !matches.length && element("li.muted", {}, "No category has that in its name."),
  );
  const tickHint = ticked.size ? ` adds to ${[...ticked].join(", ")}` : " ticks one of several";
  fill(byId("picker-hint"), key("Enter"), " chooses", request.several && [" · ", key("Shift Enter"), tickHint]);
  filter.setAttribute("aria-activedescendant", `option-${cursor}`);
  byId(`option-${cursor}`)?.scrollIntoView({ block: "nearest" });
}

function choose(label, isOneOfSeveral) {
  if (label === undefined) return;
  if (isOneOfSeveral && request.several) {
    if (!ticked.delete(label)) ticked.add(label);
    filter.focus();
    filter.select();
    return draw();
  }
  dialog.close();
  filter.blur();
  request.onPick([...ticked.add(label)]);
}

filter.oninput = match;
filter.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || !(step || event.key === "Enter")) return;
  event.preventDefault();
  event.stopPropagation();
  if (!step) return choose(matches[cursor], event.shiftKey);
  cursor = Math.max(0, Math.min(cursor + step, matches.length - 1, OPTIONS_SHOWN - 1));
  draw();
};
