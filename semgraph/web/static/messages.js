// The line at the foot of the page, and failures, which stay until they are dismissed.

import { byId, element, fill } from "./dom.js";

const failure = byId("failure");

export const say = (...parts) => fill(byId("message"), parts);

export function complain(text) {
  failure.hidden = false;
  failure.firstChild.append(element("p", {}, text));
}

export function dismiss() {
  failure.hidden = true;
  fill(failure.firstChild);
}

failure.querySelector("button").onclick = dismiss;
