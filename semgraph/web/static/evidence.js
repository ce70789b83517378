// An explanation: the marked text, and all that speaks for the best leaf or for the runner-up.

import { documentLink } from "./address.js";
import { badge } from "./decision.js";
import { element, fill, key, percent } from "./dom.js";
import { drawnPaths } from "./paths.js";
import { shortName } from "./taxonomy.js";
import { markedText } from "./text.js";

// Weaker words are noise to a reader, unless they are all that there is.
const LEAST_SHARE = 0.005;
const FEWEST_WORDS = 3;

export function evidence(why, at = 0, node = element("div.evidence")) {
  const candidate = why.candidates[at];
  const words = candidate?.words.filter((word, rank) => word.share >= LEAST_SHARE || rank < FEWEST_WORDS) ?? [];
  const tab = (each, other) =>
    element("button", { "aria-pressed": other === at, onclick: () => evidence(why, other, node) }, shortName(each.category));
  return fill(
    node,
    why.text ? markedText(why.text, words) : element("p.muted", {}, "There is no text."),
    candidate && element(
      "section.why",
      {},
      element(
        "div.why-head",
        {},
        element("h2", {}, "Evidence for"),
        element("div.segments", { role: "group", "aria-label": "Candidate" }, why.candidates.map(tab)),
        why.candidates.length > 1 && key("W"),
      ),
      why.outdated && element("p.notice", {}, "The library has learned more since it decided this. Below is how the document scores now."),
      kindsOfEvidence(candidate.parts),
      words.length > 0 && [element("h3", {}, "Words, and their paths to the category"), drawnPaths({ ...candidate, words })],
      candidate.similar.length > 0 && [element("h3", {}, "Similar documents"), element("ul.similar", {}, candidate.similar.map((each) => similar(each, why.excerpts)))],
      candidate.passage && candidate.passage.length < 0.8 * why.text.length && [
        element("h3", {}, "The passage nearest in meaning"),
        element("blockquote", { dir: "auto" }, candidate.passage),
      ],
    ),
  );
}

function kindsOfEvidence({ network, words, meaning, style, neighbours }) {
  const kinds = [
    ["words", "words", network + words],
    ["meaning", "overall meaning", meaning],
    ["neighbours", "similar documents", neighbours],
    ["style", "style", style],
  ].filter(([, , amount]) => amount > 0);
  const total = kinds.reduce((sum, [, , amount]) => sum + amount, 0);
  if (!total) return element("p.muted", {}, "Nothing in the text speaks for this category.");
  return [
    element("div.kinds", {}, kinds.map(([kind, , amount]) => element(`span.${kind}`, { style: { "flex-grow": amount / total } }))),
    element("p.kinds-key", {}, kinds.map(([kind, name, amount]) => element(`span.${kind}`, {}, `${percent(amount / total)} ${name}`))),
  ];
}

function similar({ id, category, confirmed, share }, excerpts) {
  return element(
    "li",
    {},
    element("span.share", {}, percent(share)),
    element("a", { href: documentLink(id), title: id, dir: "auto" }, excerpts[id] || id),
    confirmed && badge("confirmed"),
    category && element("span.place", { title: category }, shortName(category)),
  );
}
