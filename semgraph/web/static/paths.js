// The routes by which activation ran from a document's words to a category, drawn as a tree that joins up.

import { element, fill, percent, shape } from "./dom.js";
import { shortName } from "./taxonomy.js";

const spoken = (lemma) => lemma.replaceAll("_", " ");
const same = (one, other) => spoken(one).toLowerCase() === spoken(other).toLowerCase();

/** From the category back to the word. Each step's `link` is how it joins the one before. */
function stepsOf(word, name) {
  const { synsets, lemmas, relations } = word.route ?? { synsets: [], lemmas: [], relations: [] };
  const steps = synsets.map((synset, at) => ({ synset, label: spoken(lemmas[at]), link: relations[at] ?? "SEED" }));
  // A sense spelt like the word, or a seed spelt like the category, needs no box of its own.
  if (steps.length && same(steps.at(-1).label, name)) steps.pop();
  const sense = steps.length && same(steps[0].label, word.term) ? steps.shift() : null;
  const link = word.network > 0 ? (sense?.link ?? "SENSE") : "LEARNED";
  return [...steps.reverse(), { label: word.term, synset: sense?.synset, link, word }];
}

function treeOf({ category, words }) {
  const root = { label: shortName(category), children: [], depth: 0 };
  for (const word of words) {
    let parent = root;
    for (const step of stepsOf(word, root.label)) {
      let node = !step.word && parent.children.find((child) => !child.word && child.synset === step.synset);
      if (!node) parent.children.push((node = { ...step, parent, children: [], depth: parent.depth + 1, share: 0 }));
      node.share += word.share;
      parent = node;
    }
  }
  return root;
}

const descend = (node) => [node, ...node.children.flatMap(descend)];
const lineStyle = (link) => ({ GLOSS: "definition", LEARNED: "learned" })[link] ?? "relation";
const LEGEND = { relation: "WordNet sense or relation", definition: "in a definition", learned: "learned from the library" };

export function drawnPaths(candidate) {
  const nodes = descend(treeOf(candidate));
  const words = nodes.filter((node) => node.word);
  const columns = 1 + Math.max(...words.map((node) => node.depth));
  for (const node of nodes) {
    const rows = descend(node).filter((each) => each.word);
    const style = {
      "grid-column": node.word ? 1 : columns - node.depth,
      "grid-row": `${1 + words.indexOf(rows[0])} / span ${rows.length}`,
    };
    const title = [node.synset ?? node.label, node.link?.replaceAll("_", " ").toLowerCase()].filter(Boolean).join(" · ");
    const kind = node.word ? "word" : node.parent ? "concept" : "goal";
    const share = node.word && element("span.share", {}, percent(node.share));
    node.box = element(`div.node.${kind}`, { style, title }, share, element("bdi", {}, node.label));
  }
  const lines = shape("svg", { "aria-hidden": true });
  const grid = element("div.paths", { style: { "--columns": columns } }, lines, nodes.map((node) => node.box));
  const observer = new ResizeObserver(() => (grid.isConnected ? fill(lines, linesOf(nodes.slice(1))) : observer.disconnect()));
  observer.observe(grid);
  const used = Object.keys(LEGEND).filter((style) => nodes.some((node) => node.link && lineStyle(node.link) === style));
  return [grid, element("p.legend", {}, used.map((style) => element(`span.${style}`, {}, LEGEND[style])))];
}

function linesOf(nodes) {
  const strongest = Math.max(...nodes.map((node) => node.share));
  const middle = (box) => box.offsetTop + box.offsetHeight / 2;
  return nodes.map(({ box, parent, link, share }) => {
    const [startX, startY, endX, endY] = [box.offsetLeft + box.offsetWidth, middle(box), parent.box.offsetLeft, middle(parent.box)];
    // Straight past the columns that the route skips, so that it crosses no other route's box.
    const beside = parent.children.map((each) => each.box.offsetLeft + each.box.offsetWidth);
    const bendX = Math.max(...beside);
    const half = (bendX + endX) / 2;
    return shape("path", {
      class: lineStyle(link),
      d: `M${startX} ${startY}H${bendX}C${half} ${startY} ${half} ${endY} ${endX} ${endY}`,
      "stroke-width": 1 + (2.5 * share) / strongest,
    });
  });
}
