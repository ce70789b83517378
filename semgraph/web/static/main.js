// Starts the page, and shows what the address asks for.

import { WHOLE_QUEUE, address, go, settle } from "./address.js";
import { get, getFile, setToken } from "./api.js";
import { forgetSteps, saved } from "./changes.js";
import { byId, element, empty, failed, fill, turns } from "./dom.js";
import "./keys.js";
import { showMap } from "./map.js";
import { complain, say } from "./messages.js";
import { showReview } from "./review.js";
import { showSearch } from "./search.js";
import { drawSidebar, loadTaxonomy, taxonomy } from "./taxonomy.js";
import { showTrial } from "./trial.js";

const VIEWS = { review: showReview, try: showTrial, map: showMap };

const nextTurn = turns();
let libraryShown = null;
// The views drawn for this library so far.
const drawn = new Set();

async function start() {
  try {
    const { libraries, default: chosen } = await get("libraries");
    if (!libraries.length) return notice(noLibrary());
    fill(byId("library"), libraries.map(({ name }) => element("option", { value: name }, name)));
    if (!address().library) settle({ library: chosen ?? libraries[0].name });
    byId("top").hidden = byId("bottom").hidden = false;
    onhashchange = route;
    await route();
  } catch (error) {
    notice(error.status === 401 ? signIn() : failed("The page could not be loaded", error, start));
  }
}

async function route() {
  const isLast = nextTurn();
  if (!address().library) settle({ library: libraryShown ?? byId("library").options[0].value });
  if (!Object.hasOwn(VIEWS, address().view)) settle({ view: "review" });
  const { library, view } = address();
  byId("library").value = library;
  document.title = `${library} · semgraph`;
  for (const button of byId("views").children) button.setAttribute("aria-current", button.dataset.view === view);
  if (library !== libraryShown) {
    libraryShown = null;
    notice(element("div.empty", {}, element("p", {}, "Opening the library")));
    const error = await loadTaxonomy().catch((error) => error);
    if (!isLast()) return;
    if (error) return notice(failed("The library could not be opened", error, route));
    libraryShown = library;
    drawn.clear();
    forgetSteps();
    say();
  }
  if (!taxonomy.categories.length && view !== "map" && !address().search && !address().id) return notice(noCategories());
  reveal(view);
  drawSidebar();
  showSearch();
  const afresh = !drawn.has(view);
  drawn.add(view);
  await VIEWS[view]({ afresh });
}

function reveal(name) {
  for (const view of document.querySelectorAll(".view")) view.hidden = view.id !== `view-${name}`;
}

function notice(content) {
  fill(byId("view-notice"), content);
  reveal("notice");
}

function noLibrary() {
  return empty(
    "There is no library yet",
    element("p", {}, "Make one from your documents and your categories, then come back:"),
    element("code", {}, "semgraph categorize DOCUMENTS --taxonomy FILE"),
    element("button", { onclick: start }, "Look again"),
  );
}

function noCategories() {
  return empty(
    "This library has no categories yet",
    element("p", {}, "Search and the sentence map work without them. To file its documents, run this and reload:"),
    element("code", {}, "semgraph taxonomy apply FILE"),
  );
}

function signIn() {
  const wasRefused = document.querySelector("form.sign-in") !== null;
  const box = element("input", { type: "password", "aria-label": "Token", required: "", pattern: "[!-~]+", autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    setToken(box.value);
    start();
  };
  queueMicrotask(() => box.focus());
  return empty(
    "This server needs its token",
    element("p", { role: "alert" }, wasRefused ? "That is not the token. Try again." : "It is the SEMGRAPH_TOKEN that the server was started with."),
    element("form.sign-in", { onsubmit }, box, element("button.primary", {}, "Continue")),
  );
}

async function download() {
  const name = `${address().library}.csv`;
  byId("download").disabled = true;
  say("Writing the CSV file.");
  try {
    await saved();
    const href = URL.createObjectURL(await getFile("results.csv"));
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
    say(`Downloaded ${name}.`);
  } catch (error) {
    say();
    complain(`The download failed. ${error.message}`);
  }
  byId("download").disabled = false;
}

for (const button of byId("views").children) button.onclick = () => go({ view: button.dataset.view });
byId("download").onclick = download;
byId("library").onchange = ({ target }) => {
  target.blur();
  go({ ...WHOLE_QUEUE, view: address().view, library: target.value, status: "", category: "" });
};
start();
