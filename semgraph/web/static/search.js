// The search box, and the filter on what a sentence does.

import { WHOLE_QUEUE, address, go } from "./address.js";
import { get } from "./api.js";
import { byId, element, fill } from "./dom.js";

const box = byId("search");

export const focusSearch = () => (box.focus(), box.select());

export async function showSearch() {
  const { search, attribute } = address();
  box.value = search;
  if (!search) return;
  // Only a library with a sentence map has any. If this fails, so does the search, which says why.
  const attributes = Object.entries(await get("attributes").catch(() => ({})));
  const options = (sign, label) =>
    element("optgroup", { label }, attributes.map(([name, meaning]) => element("option", { value: sign + name }, `${label} ${meaning}`)));
  const select = element(
    "select",
    { "aria-label": "Kind of sentence", onchange: () => go({ attribute: select.value, id: "" }) },
    element("option", { value: "" }, "In any sentence"),
    options("", "With"),
    options("-", "Without"),
  );
  select.value = attribute;
  fill(
    byId("search-filters"),
    element("h2", {}, "“", element("bdi", {}, search), "”"),
    attributes.length > 0 && select,
    element("button.quiet", { onclick: () => go(WHOLE_QUEUE) }, "Clear"),
  );
}

byId("search-form").onsubmit = (event) => {
  event.preventDefault();
  box.blur();
  go({ ...WHOLE_QUEUE, category: "", search: box.value.trim() });
};
