// The keyboard. One table drives both the keys and their help.

import { WHOLE_QUEUE, address, go } from "./address.js";
import { undo } from "./changes.js";
import { byId, element, fill, key } from "./dom.js";
import { dismiss } from "./messages.js";
import { moveTo, nextPage, previousPage, queue, selectAll, selectedRows, tick } from "./queue.js";
import * as review from "./review.js";
import { focusSearch } from "./search.js";

const step = (rows) => () => moveTo(queue.cursor + rows);
const showHelp = () => byId("keys").showModal();

function leave() {
  if (!byId("failure").hidden) dismiss();
  else if (address().id) go({ id: "" });
  else if (selectedRows().length) selectAll(false);
  else go(WHOLE_QUEUE);
}

// [the keys as shown, what they do, the action of each key]
const IN_REVIEW = [
  [["J", "K"], "Next and previous document; also ↓ and ↑", { j: step(1), k: step(-1), arrowdown: step(1), arrowup: step(-1) }],
  [["A"], "Accept the suggestion", { a: () => review.choose(0) }],
  [["1", "2", "3"], "Choose one of the likeliest", { 1: () => review.choose(0), 2: () => review.choose(1), 3: () => review.choose(2) }],
  [["C"], "Change to any category", { c: review.pickOther }],
  [["N"], "Not this category", { n: review.reject }],
  [["X", "Shift X"], "Select this document, or the page", { x: () => address().id || tick(queue.cursor), "shift x": () => selectAll() }],
  [["Shift A"], "Accept all that are selected", { "shift a": review.acceptSelected }],
  [["Space"], "Scroll the document", { " ": () => review.scrollDocument(1), "shift  ": () => review.scrollDocument(-1) }],
  [["E"], "Unfold more of a long text", { e: review.unfold }],
  [["F"], "Show only one category", { f: review.pickFilter }],
  [["[", "]"], "Previous and next page", { "[": previousPage, "]": nextPage }],
];
const ANYWHERE = [
  [["W"], "Evidence for the other candidate", { w: review.showOtherCandidate }],
  [["U"], "Undo", { u: undo }],
  [["/"], "Search", { "/": focusSearch }],
  [["R", "T", "M"], "Review, try a text, sentence map", { r: () => go({ view: "review" }), t: () => go({ view: "try" }), m: () => go({ view: "map" }) }],
  [["Esc"], "Back to the queue", { escape: leave }],
  [["?"], "This list", { "?": showHelp }],
];
// A key held down must not confirm a run of documents unread.
const MAY_REPEAT = ["j", "k", "arrowdown", "arrowup", " ", "shift  "];

function onKey(event) {
  const { target } = event;
  if (event.defaultPrevented || event.metaKey || byId("top").hidden || document.querySelector("dialog[open]")) return;
  if ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph")) return;
  if (target.matches("textarea, select, input:not([type=checkbox])")) return void (event.key === "Escape" && target.blur());
  if (event.key === " " && target.matches("button, input")) return;
  // By Shift, not by case: with Caps Lock on, A still accepts only one.
  const name = (event.shiftKey && /^[a-z ]$/i.test(event.key) ? "shift " : "") + event.key.toLowerCase();
  const table = byId("view-review").hidden ? ANYWHERE : [...IN_REVIEW, ...ANYWHERE];
  const action = table.map(([, , actions]) => actions[name]).find(Boolean);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || MAY_REPEAT.includes(name)) action();
}

addEventListener("keydown", onKey);
byId("show-keys").onclick = showHelp;
fill(
  byId("keys").querySelector("dl"),
  [...IN_REVIEW, ...ANYWHERE].map(([keys, meaning]) => [element("dt", {}, keys.map(key)), element("dd", {}, meaning)]),
);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = (event) => event.target === dialog && dialog.close();
}
