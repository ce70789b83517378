// The list of documents: one page of the queue or of a search, its cursor and its selection.
// Rows keep their places as they are decided, so that nothing shifts under the person's eyes.

import { WHOLE_QUEUE, address, go, link, settle } from "./address.js";
import { get } from "./api.js";
import { saved } from "./changes.js";
import { STATUS_NAMES, badge, suggested } from "./decision.js";
import { byId, count, element, empty, failed, fill, number, percent, turns } from "./dom.js";
import { categoryName, countsIn, isUnder, shortName, taxonomy } from "./taxonomy.js";

const PAGE_ROWS = 50;
const RANKED = ["review", "filed"];

// A row is {decision, excerpt}. It has `pending`, its new categories, while they are being saved; and it
// `isRejecting` while it still shows a suggestion that has been turned down, which must not be accepted.
export const queue = { rows: [], cursor: 0, selected: new Set(), isLoading: false, onMove: () => {} };
let offset = 0;
let more = false;
let lastTicked = 0;
const nextTurn = turns();

export const findRow = (id) => queue.rows.find((row) => row.decision.id === id);
export const confirmedIn = (decision, categories) => ({ ...decision, status: "confirmed", confidence: 1, categories });
export const shownDecision = ({ decision, pending }) => (pending ? confirmedIn(decision, pending) : decision);

function belongs(decision) {
  const { status, category, search } = address();
  const isThere = !category || suggested(decision).some((label) => isUnder(label, category));
  return Boolean(search) || (isThere && [decision.status, "all"].includes(status));
}

const isOpen = (row) => belongs(shownDecision(row)) && shownDecision(row).status !== "confirmed";
// Decided rows have left the server's list, which has closed up behind them.
const nextOffset = () => offset + queue.rows.filter((row) => belongs(row.decision)).length;

/** `start` gives the offset. It is asked once all changes have been saved. */
export async function loadPage(start = () => 0) {
  const isLast = nextTurn();
  queue.isLoading = true;
  byId("rows").setAttribute("aria-busy", true);
  await saved();
  if (!address().status) settle({ status: ["review", "filed"].find((status) => taxonomy.summary[status]) ?? "all" });
  const from = start();
  const page = await fetchPage(from).catch((error) => ({ documents: [], more: false, error }));
  if (!isLast()) return;
  Object.assign(queue, { rows: page.documents, cursor: 0, selected: new Set(), isLoading: false });
  [offset, more, lastTicked] = [from, page.more, 0];
  const nothing = () => (page.error ? failed("The list could not be loaded", page.error, () => loadPage(() => from)) : nothingHere());
  queue.rows.forEach((row, at) => (row.node = element("li.row", { onclick: () => moveTo(at) })));
  fill(byId("rows"), queue.rows.length ? queue.rows.map((row) => row.node) : element("li", {}, nothing()));
  byId("rows").removeAttribute("aria-busy");
  drawQueue();
  byId("rows").scrollTop = 0;
  queue.onMove();
}

function fetchPage(from) {
  const { status, category, search, attribute } = address();
  const range = { offset: from, limit: PAGE_ROWS };
  if (search) {
    const filter = attribute.startsWith("-") ? { without: attribute.slice(1) } : { having: attribute };
    return get("search", { text: search, ...filter, ...range });
  }
  const order = RANKED.includes(status) ? "useful" : "arrival";
  return get("documents", { status: status === "all" ? "" : status, category, order, ...range });
}

export const nextPage = () => more && !queue.isLoading && loadPage(nextOffset);
export const previousPage = () => offset > 0 && !queue.isLoading && loadPage(() => Math.max(0, offset - PAGE_ROWS));

export function moveTo(at) {
  if (at >= queue.rows.length) return nextPage();
  queue.cursor = Math.max(0, at);
  settle({ id: "" });
  drawQueue();
  queue.rows[queue.cursor]?.node.scrollIntoView({ block: "nearest" });
  queue.onMove();
}

export const nextOpenRow = (after = queue.cursor) => queue.rows.find((row, at) => at > after && isOpen(row));

/** To the next undecided row. At the end of the queue, back to any that were skipped. */
export function advance(after = queue.cursor) {
  const { status, search } = address();
  if (nextOpenRow(after)) return moveTo(queue.rows.indexOf(nextOpenRow(after)));
  moveTo(queue.cursor);
  if (more) nextPage();
  else if (RANKED.includes(status) && !search) loadPage();
}

const canSelect = (row) => !row.isRejecting && shownDecision(row).status !== "confirmed" && suggested(row.decision).length > 0;
export const selectedRows = () => queue.rows.filter((row) => queue.selected.has(row) && canSelect(row));

export function tick(at, isRange = false) {
  const wanted = !queue.selected.has(queue.rows[at]);
  const [first, last] = [at, isRange ? lastTicked : at].sort((one, other) => one - other);
  queue.rows.slice(first, last + 1).forEach((row) => (wanted ? queue.selected.add(row) : queue.selected.delete(row)));
  lastTicked = at;
  drawQueue();
}

export function selectAll(wanted = selectedRows().length < queue.rows.filter(canSelect).length) {
  queue.selected = new Set(wanted ? queue.rows : []);
  drawQueue();
}

export function drawQueue() {
  queue.rows.forEach(drawRow);
  drawHead();
  byId("pager").hidden = !(more || offset);
  byId("previous-page").disabled = !offset;
  byId("next-page").disabled = !more;
  fill(byId("page-range"), queue.rows.length > 0 && `${number(offset + 1)}–${number(offset + queue.rows.length)}`);
}

function drawRow(row, at) {
  const decision = shownDecision(row);
  const onclick = (event) => {
    event.stopPropagation();
    tick(at, event.shiftKey);
  };
  row.box ??= element("input", { type: "checkbox", "aria-label": `Select ${decision.id}`, onclick });
  Object.assign(row.box, { disabled: !canSelect(row), checked: canSelect(row) && queue.selected.has(row) });
  row.node.setAttribute("aria-current", at === queue.cursor && !address().id);
  row.node.classList.toggle("done", !belongs(decision));
  if (row.drawn === decision) return;
  row.drawn = decision;
  const hasOtherStatus = decision.status !== address().status || Boolean(address().search);
  const confidence = RANKED.includes(decision.status) && suggested(decision).length > 0 && percent(decision.confidence);
  fill(
    row.node,
    row.box,
    element(
      "div.row-head",
      {},
      element("span.names", {}, suggested(decision).map(categoryName)),
      hasOtherStatus && badge(decision.status),
      element("span.confidence", {}, confidence),
    ),
    element("p.excerpt", { dir: "auto", title: decision.id }, row.excerpt || `${decision.id}: ${decision.reason}`),
    row.words?.length > 0 && element("p.matched", {}, row.words.map((word) => element("mark", {}, word))),
  );
}

function drawHead() {
  const { status, category, search } = address();
  const counts = countsIn(category);
  const tab = (name) =>
    element(
      "a",
      { href: link({ ...WHOLE_QUEUE, status: name }), "aria-current": name === status },
      STATUS_NAMES[name] ?? "All",
      element("span.count", {}, number(counts[name] ?? counts.documents)),
    );
  const statuses = ["review", "filed", "confirmed", ...(counts.unusable ? ["unusable"] : []), "all"];
  fill(byId("statuses"), statuses.map(tab)).hidden = Boolean(search);
  byId("search-filters").hidden = !search;

  const [selected, selectable] = [selectedRows().length, queue.rows.filter(canSelect).length];
  const state = { disabled: !selectable, checked: selected > 0, indeterminate: selected > 0 && selected < selectable };
  Object.assign(byId("select-all"), state);
  const order = search ? "Closest in meaning first" : RANKED.includes(status) ? "Most useful first" : "In order of arrival";
  fill(byId("queue-caption"), selected ? `${number(selected)} selected` : order);
  fill(byId("filter"), category ? shortName(category) : "All categories").hidden = selected > 0 || Boolean(search);
  fill(byId("accept-selected"), `Accept ${count(selected, "suggestion")}`).hidden = !selected;
}

function nothingHere() {
  const { status, category, search } = address();
  const note = (text) => element("p", {}, text);
  const button = (text, changes) => element("button", { onclick: () => go(changes) }, text);
  if (search) return empty("Nothing found", note(`No document is close to “${search}”. Try broader words.`));
  if (category && taxonomy.summary[status] > 0) {
    return empty(`None in ${shortName(category)}`, button("Look in all categories", { category: "" }));
  }
  if (status === "review") {
    const filed = countsIn(category).filed > 0 && button("Check the filed ones", { status: "filed" });
    return empty("Nothing left to review", note("Every document that can be filed has been."), filed);
  }
  return empty("No documents here", status === "confirmed" && note("Those that you accept or change are listed here."));
}

byId("select-all").onclick = () => selectAll();
byId("next-page").onclick = nextPage;
byId("previous-page").onclick = previousPage;
