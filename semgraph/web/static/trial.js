// The box to try a text.

import { post } from "./api.js";
import { badge, choices } from "./decision.js";
import { byId, element, failed, fill, turns } from "./dom.js";
import { evidence } from "./evidence.js";

const PAUSE_MILLISECONDS = 300;
const VERDICTS = { filed: "It would be filed.", review: "It would be left for review.", unusable: "It cannot be filed:" };

const box = byId("try-text");
const result = byId("try-result");
const nextTurn = turns();
let timer;

export function showTrial() {
  box.focus();
  return tryText();
}

async function tryText() {
  const isLast = nextTurn();
  if (!box.value.trim()) return fill(result).removeAttribute("aria-busy");
  result.setAttribute("aria-busy", true);
  const shown = await post("explain", { text: box.value }).then(outcome, (error) => failed("That did not work", error, tryText));
  if (isLast()) fill(result, shown).removeAttribute("aria-busy");
}

function outcome(why) {
  const { status, reason } = why.decision;
  return [
    element("p.verdict", { role: "status" }, badge(status), VERDICTS[status], status === "unusable" && ` ${reason}.`),
    choices(why.decision),
    status !== "unusable" && evidence(why),
  ];
}

box.oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(tryText, PAUSE_MILLISECONDS);
};
