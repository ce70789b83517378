// The library's categories and counts, and the sidebar that shows them.

import { WHOLE_QUEUE, address, link } from "./address.js";
import { get } from "./api.js";
import { byId, count, element, fill, number, turns } from "./dom.js";

// A larger taxonomy starts with its branches closed.
const OPEN_UP_TO = 60;
const STATUSES = ["review", "filed", "confirmed"];

export const taxonomy = { categories: [], summary: null };
let byLabel = new Map();
let roots = [];
// Branches that the person has opened or closed.
const opened = new Map();
const nextTurn = turns();

export async function loadTaxonomy() {
  const isLast = nextTurn();
  const [categories, summary] = await Promise.all([get("categories"), get("summary")]);
  if (!isLast()) return;
  const counts = new Map(summary.categories.map((each) => [each.id, each]));
  const nodes = new Map(categories.map((each) => [each.id, { ...each, children: [], own: counts.get(each.id) }]));
  for (const node of nodes.values()) node.parents.forEach((parent) => nodes.get(parent).children.push(node));
  Object.assign(taxonomy, { categories: [...nodes.values()], summary });
  byLabel = new Map(taxonomy.categories.map((node) => [node.category, node]));
  roots = taxonomy.categories.filter((node) => !node.parents.length);
  drawSidebar();
}

const below = (node) => new Set([node, ...node.children.flatMap((child) => [...below(child)])]);

/** By status, in a category and all below it; or, with none, in the library. */
export function countsIn(label) {
  if (!byLabel.has(label)) return taxonomy.summary;
  const nodes = [...below(byLabel.get(label))];
  const total = (status) => nodes.reduce((sum, node) => sum + (node.own?.[status] ?? 0), 0);
  const counts = Object.fromEntries(STATUSES.map((status) => [status, total(status)]));
  return { ...counts, unusable: 0, documents: counts.review + counts.filed + counts.confirmed };
}

export function isUnder(label, branch) {
  return byLabel.has(branch) && below(byLabel.get(branch)).has(byLabel.get(label));
}

export const shortName = (label) => byLabel.get(label)?.name ?? label;

/** The path, with the category's own name set off from its branch. */
export function categoryName(label) {
  const name = shortName(label);
  const branch = label.slice(0, label.length - name.length);
  return element("span.category", { title: label }, element("span.branch", {}, branch), element("bdi", {}, name));
}

export function drawSidebar() {
  const { summary } = taxonomy;
  const segment = (status) => element(`span.${status}`, { style: { "flex-grow": summary[status] } });
  fill(
    byId("totals"),
    element("p", {}, element("strong", {}, number(summary.review)), " to review"),
    element("div.progress", {}, STATUSES.toReversed().map(segment)),
    element("p.muted", {}, `${count(summary.documents, "document")}, ${number(summary.confirmed)} confirmed`),
  );
  fill(
    byId("tree"),
    element("div.tree-head", {}, element("span", {}, "Category"), element("span", {}, "Review"), element("span", {}, "All")),
    treeRow({ category: "", name: "All categories", children: [] }, 0),
    roots.map((node) => treeRow(node, 0)),
  );
}

function treeRow(node, depth) {
  const chosen = address().category;
  const counts = countsIn(node.category);
  const isOpen = opened.get(node.id) ?? (byLabel.size <= OPEN_UP_TO || isUnder(chosen, node.category));
  const toggle = () => {
    opened.set(node.id, !isOpen);
    drawSidebar();
  };
  const row = element(
    "div.tree-row",
    { style: { "--depth": depth }, "aria-current": node.category === chosen },
    node.children.length > 0 && element("button.twisty", { onclick: toggle, "aria-expanded": isOpen, "aria-label": node.name }),
    element(
      "a",
      { href: link({ ...WHOLE_QUEUE, category: node.category }), title: node.description || node.category },
      element("bdi.name", {}, node.name),
      element("span.waiting", {}, counts.review > 0 && number(counts.review)),
      element("span.total", {}, number(counts.documents)),
    ),
  );
  return [row, isOpen && node.children.map((child) => treeRow(child, depth + 1))];
}
