// The document in hand, and what the person can do with it.

import { address, go, settle } from "./address.js";
import { get } from "./api.js";
import { change, changes, undo } from "./changes.js";
import { badge, choices, choicesOf, suggested } from "./decision.js";
import { byId, count, element, failed, fill, key, turns } from "./dom.js";
import { evidence } from "./evidence.js";
import { complain, say } from "./messages.js";
import { pickCategories } from "./picker.js";
import * as list from "./queue.js";
import { loadTaxonomy } from "./taxonomy.js";

// Holding an arrow key down does not ask for an explanation of every row passed.
const PAUSE_MILLISECONDS = 60;
const FIELD_CHARACTERS = 200;

const { queue } = list;
const pane = byId("document");
const [head, body] = [element("header"), element("div")];
// Promises by id, since the last change.
const explanations = new Map();
const nextTurn = turns();
// A document reached by a link, which need not be in the list.
let visitor = null;
let listShown = null;
let evidenceShown = null;

const inHand = () => (address().id ? visitor : queue.isLoading ? null : queue.rows[queue.cursor]);
const rowsOf = (id) => [list.findRow(id), visitor].filter((row) => row?.decision.id === id);

export async function showReview({ afresh }) {
  const wanted = () => JSON.stringify({ ...address(), id: "" });
  if (!afresh && listShown === wanted()) {
    list.drawQueue();
    return showDocument();
  }
  explanations.clear();
  listShown = null;
  await list.loadPage();
  listShown = wanted();
}

function explanationOf(id) {
  if (!explanations.has(id)) explanations.set(id, get("explain", { id }));
  return explanations.get(id);
}

async function showDocument() {
  const isLast = nextTurn();
  if (visitor?.decision.id !== address().id) visitor = null;
  const id = address().id || queue.rows[queue.cursor]?.decision.id;
  if (pane.dataset.id !== id) {
    [pane.dataset.id, pane.scrollTop, evidenceShown] = [id, 0, null];
    fill(body, element("div.text.loading", { dir: "auto" }, inHand()?.excerpt));
  }
  fill(pane, id !== undefined && [drawHead(), body]);
  if (id === undefined) return;
  if (!explanations.has(id)) await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
  if (!isLast()) return;
  const asked = explanationOf(id);
  try {
    const why = await asked;
    if (isLast()) showExplanation(why, explanations.get(id) === asked);
  } catch (error) {
    explanations.delete(id);
    evidenceShown = null;
    if (isLast()) fill(body, failed("The document could not be loaded", error, showDocument));
  }
}

function showExplanation(why, isCurrent) {
  if (address().id) visitor ??= { decision: why.decision };
  if (isCurrent) update(why.decision);
  list.drawQueue();
  drawHead();
  // Drawing it again would fold the text under the reader.
  const candidates = JSON.stringify(why.candidates.map((each) => each.category));
  if (evidenceShown !== candidates) fill(body, evidence(why));
  evidenceShown = candidates;
  const next = list.nextOpenRow()?.decision.id;
  if (next) explanationOf(next).catch(() => explanations.delete(next));
}

function drawHead() {
  if (!inHand()) return fill(head);
  const decision = list.shownDecision(inHand());
  const fields = Object.entries(decision.fields).filter(([, value]) => value !== null && value !== "");
  const field = ([name, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return element("span", {}, element("bdi.muted", {}, name), " ", element("bdi", {}, text.slice(0, FIELD_CHARACTERS)));
  };
  const hasSuggestion = suggested(decision).length > 0;
  const canAccept = hasSuggestion && decision.status !== "confirmed";
  return fill(
    head,
    element(
      "div.title",
      {},
      element("h1", { title: decision.id }, element("bdi", {}, decision.id)),
      badge(decision.status),
      element(
        "div.actions",
        {},
        visitor && element("button.quiet", { onclick: () => go({ id: "" }) }, "Back"),
        canAccept && element("button.primary", { onclick: () => choose(0) }, "Accept ", key("A")),
        element("button", { onclick: pickOther }, "Change ", key("C")),
        hasSuggestion && element("button", { onclick: reject, title: "Say only where it does not belong" }, "Not this ", key("N")),
      ),
    ),
    fields.length > 0 && element("p.fields", {}, fields.map(field)),
    decision.status === "unusable" && element("p.notice", {}, `It cannot be filed: ${decision.reason}.`),
    choices(decision, choose),
  );
}

function update(decision) {
  rowsOf(decision.id).forEach((row) => (row.decision = decision));
}

function applyMoves({ moves }) {
  explanations.clear();
  moves.forEach((move) => update(move.after));
}

/** `learnOutcome` brings the rows up to date once the change is saved; `finish` runs whether it is or not. */
function judge(path, request, { subject, rows, learnOutcome, finish }) {
  let earlier;
  change(path, request, {
    subject,
    async done(answer) {
      earlier = rows.map((row) => row.decision);
      applyMoves(answer);
      await learnOutcome();
      finish();
      list.drawQueue();
    },
    failed: finish,
    undone(answer) {
      earlier.forEach(update);
      applyMoves(answer);
      returnTo(earlier[0].id);
    },
  });
}

/** `verdicts` maps rows to their categories. The rows show them at once, and go back if saving fails. */
function confirmRows(path, request, subject, verdicts) {
  verdicts.forEach((categories, row) => (row.pending = categories));
  judge(path, request, {
    subject,
    rows: [...verdicts.keys()],
    learnOutcome: () => verdicts.forEach((categories, row) => update(list.confirmedIn(row.decision, categories))),
    finish: () => verdicts.forEach((categories, row) => row.pending === categories && delete row.pending),
  });
}

async function returnTo(id) {
  if (address().view !== "review") return;
  if (queue.isLoading || !list.findRow(id)) await list.loadPage();
  if (list.findRow(id)) return list.moveTo(queue.rows.indexOf(list.findRow(id)));
  settle({ id });
  showDocument();
}

function confirm(categories, row) {
  const { id } = row.decision;
  confirmRows("correct", { id, categories }, `The category of "${id}"`, new Map([[row, categories]]));
  if (row === visitor) drawHead();
  else list.advance();
}

export function choose(rank) {
  const row = inHand();
  const choice = row && choicesOf(list.shownDecision(row))[rank];
  if (choice && !(row.isRejecting && rank === 0)) confirm(choice[0], row);
}

export function pickOther() {
  const row = inHand();
  if (!row) return;
  const first = row.decision.guesses.map((guess) => guess.category);
  pickCategories({ title: "File it in", first, several: true, onPick: (categories) => confirm(categories, row) });
}

export function reject() {
  const row = inHand();
  const rejected = row && suggested(list.shownDecision(row));
  if (!rejected?.length || row.isRejecting) return;
  const { id } = row.decision;
  row.isRejecting = true;
  judge("correct", { id, rejected }, {
    subject: `The correction of "${id}"`,
    rows: [row],
    learnOutcome: () => explanationOf(id).then((why) => update(why.decision), (error) => complain(error.message)),
    finish: () => delete row.isRejecting,
  });
}

export function acceptSelected() {
  const verdicts = list.selectedRows().map((row) => [row, suggested(row.decision)]);
  if (!verdicts.length || queue.isLoading) return say("Select some documents first, with X or Shift X.");
  const documents = Object.fromEntries(verdicts.map(([row, categories]) => [row.decision.id, categories]));
  confirmRows("accept", { documents }, `Accepting ${count(verdicts.length, "suggestion")}`, new Map(verdicts));
  list.selectAll(false);
  list.advance(-1);
}

function relearn() {
  const reload = () => void showReview({ afresh: true });
  say("Learning from all corrections. A large library takes minutes.");
  change("learn", {}, { subject: "The learning step", done: reload, undone: reload });
}

export function pickFilter() {
  pickCategories({ title: "Show only", anything: true, onPick: ([category]) => go({ category, search: "", id: "" }) });
}

export const showOtherCandidate = () => document.querySelector(".view:not([hidden]) .why-head [aria-pressed=false]")?.click();
export const unfold = () => pane.querySelector(".gap")?.click();
export const scrollDocument = (pages) => pane.scrollBy({ top: 0.7 * pages * pane.clientHeight });

queue.onMove = showDocument;
changes.addEventListener("idle", async () => {
  explanations.clear();
  list.drawQueue();
  if (!queue.isLoading) showDocument();
  await loadTaxonomy().catch((error) => byId("failure").hidden && complain(error.message));
  list.drawQueue();
});
byId("accept-selected").onclick = acceptSelected;
byId("filter").onclick = pickFilter;
byId("undo").onclick = undo;
byId("learn").onclick = relearn;
