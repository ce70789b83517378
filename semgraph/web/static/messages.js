// The line at the foot of the page, and failures, which stay until they are dismissed.

import { byId, fill } from "./dom.js";

const failure = byId("failure");

export const say = (...parts) => fill(byId("message"), parts);

export function complain(text) {
  failure.hidden = false;
  fill(failure.querySelector("p"), text);
}

export function dismiss() {
  failure.hidden = true;
}

failure.querySelector("button").onclick = dismiss;
