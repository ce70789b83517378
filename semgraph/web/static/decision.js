// How a decision is shown, in the queue and above a text.

import { element, key, meter, percent } from "./dom.js";
import { categoryName } from "./taxonomy.js";

export const GUESSES_SHOWN = 3;
export const STATUS_NAMES = { review: "To review", filed: "Filed", confirmed: "Confirmed", unusable: "Unusable" };

export const badge = (status) => element(`span.badge.${status}`, {}, STATUS_NAMES[status]);

/** What accepting the decision would confirm. */
export function suggested({ categories, best_guess }) {
  return categories.length ? categories : best_guess ? [best_guess] : [];
}

/** The suggestion and its runners-up, as [categories, confidence]. */
export function choicesOf(decision) {
  const first = suggested(decision);
  const others = decision.guesses.filter((guess) => first.length > 1 || guess.category !== first[0]);
  const choices = [[first, decision.confidence], ...others.map((guess) => [[guess.category], guess.confidence])];
  return first.length ? choices.slice(0, GUESSES_SHOWN) : [];
}

/** With `onChoose`, which gets the rank, they are buttons. */
export function choices(decision, onChoose) {
  const choice = ([categories, confidence], at) => {
    const isConfirmed = at === 0 && decision.status === "confirmed";
    return element(
      `${onChoose ? "button" : "div"}.choice`,
      { onclick: onChoose && (() => onChoose(at)) },
      onChoose && key(at + 1),
      element("span.names", {}, categories.map(categoryName)),
      element("span.confidence", {}, isConfirmed ? "✓" : percent(confidence)),
      meter(confidence),
    );
  };
  return element("div.choices", {}, choicesOf(decision).map(choice));
}
