// The Sentence Category Map: a grid of neurons, coloured by one measure, and the sentences of the one chosen.

import { documentLink } from "./address.js";
import { get } from "./api.js";
import { byId, count, element, empty, failed, fill, number, turns } from "./dom.js";

const view = byId("view-map");
const detail = element("section.neuron", { "aria-live": "polite" });
const [nextTurn, nextNeuron] = [turns(), turns()];

export async function showMap({ afresh }) {
  if (!afresh && view.querySelector(".lattice")) return;
  const isLast = nextTurn();
  fill(view, element("div.empty", {}, element("p", {}, "Loading the map")));
  const shown = await get("attributes")
    .then(async (attributes) => (Object.keys(attributes).length ? drawn(await get("map"), attributes) : noMap()))
    .catch((error) => failed("The map could not be loaded", error, () => showMap({ afresh })));
  if (isLast()) fill(view, shown);
}

function noMap() {
  return empty(
    "This library has no sentence map yet",
    element("p", {}, "The map sorts sentences by how they are built: requests, negations, stories in the past. To make one, run:"),
    element("code", {}, "semgraph scm train"),
  );
}

/** By group, each measure as [name, a value for each neuron]. */
function layersOf(map, attributes) {
  const planes = Object.entries(attributes).filter(([name]) => map.planes[name]);
  return {
    "The whole library": [["Sentences", map.hits], ["Distance to neighbours (U-matrix)", map.u_matrix]],
    "Sentences of a category": Object.entries(map.category_hits),
    "Mean count in a sentence": planes.map(([name, meaning]) => [meaning, map.planes[name]]),
  };
}

function drawn(map, attributes) {
  const { side, sentences, documents } = map.summary;
  const groups = Object.entries(layersOf(map, attributes)).filter(([, layers]) => layers.length);
  const layers = groups.flatMap(([, each]) => each);
  const scale = element("p.scale");
  let chosen = map.hits.indexOf(Math.max(...map.hits));

  const cells = map.hits.map((_, at) => element("button", { tabindex: -1, onclick: () => choose(at) }));
  function choose(at, takesFocus = true) {
    cells[chosen].tabIndex = -1;
    cells[(chosen = at)].tabIndex = 0;
    if (takesFocus) cells[at].focus();
    showNeuron(Math.floor(at / side), at % side, attributes);
  }
  function walk(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[event.key];
    if (!step) return;
    event.preventDefault();
    if (cells[chosen + step]) choose(chosen + step);
  }
  function colour() {
    const [name, values] = layers[select.selectedIndex];
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const rounded = (value) => number(Math.round(100 * value) / 100);
    cells.forEach((cell, at) => {
      cell.style.setProperty("--level", (values[at] - least) / (most - least || 1));
      cell.title = `Row ${Math.floor(at / side)}, column ${at % side}. ${name}: ${rounded(values[at])}`;
    });
    fill(scale, rounded(least), element("span"), rounded(most));
  }
  const select = element(
    "select",
    { onchange: colour },
    groups.map(([label, each]) => element("optgroup", { label }, each.map(([name]) => element("option", {}, name)))),
  );
  colour();
  choose(chosen, false);
  return element(
    "div.map",
    {},
    element(
      "section",
      {},
      element("h1", {}, "Sentence map"),
      element("p.muted", {}, `${count(sentences, "sentence")} of ${count(documents, "document")}. Sentences built alike lie close together.`),
      element("div.map-tools", {}, element("label", {}, "Colour by ", select), scale),
      element("div.lattice", { style: { "--side": side }, role: "group", "aria-label": "Neurons", onkeydown: walk }, cells),
    ),
    detail,
  );
}

async function showNeuron(row, column, attributes) {
  const isLast = nextNeuron();
  const shown = await get("map/neuron", { row, column }).then(
    (neuron) => neuronDetail(neuron, attributes),
    (error) => failed("The neuron could not be loaded", error, () => showNeuron(row, column, attributes)),
  );
  if (isLast()) fill(detail, shown);
}

function neuronDetail({ row, column, hits, traits, sentences }, attributes) {
  const trait = ([name, mean]) => element("li", {}, attributes[name] ?? `${name} link`, element("span.muted", {}, ` ${mean}`));
  const sentence = ({ document, text }) =>
    element("li", {}, element("p", { dir: "auto" }, text), element("a", { href: documentLink(document) }, element("bdi", {}, document)));
  return [
    element("h2", {}, `Row ${row}, column ${column}`, element("span.muted", {}, ` · ${count(hits, "sentence")}`)),
    element("h3", {}, "What sets it apart, with the mean count in a sentence"),
    element("ul.traits", {}, Object.entries(traits).map(trait)),
    element("h3", {}, "Typical sentences"),
    sentences.length ? element("ul.sentences", {}, sentences.map(sentence)) : element("p.muted", {}, "No sentence lands here."),
  ];
}
