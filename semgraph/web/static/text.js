// A document's text with its deciding words marked. A long one shows its opening and the places that matter.

import { element, fill, number } from "./dom.js";

const OPENING = 600;
const AROUND_WORD = 70;
// A gap shorter than this is not worth folding.
const SHORTEST_GAP = 250;
// So that unfolding a book does not stall the page.
const UNFOLDED_AT_ONCE = 20_000;
// A word with this share of the evidence gets the full colour.
const STRONG_SHARE = 0.06;

/** The server counts code points, and JavaScript's strings count UTF-16 units. */
function inUnits(text, spans) {
  const astral = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((match, before) => match.index - before);
  const unit = (point) => point + astral.findLastIndex((at) => at < point) + 1;
  return spans.map((span) => ({ ...span, start: unit(span.start), end: unit(span.end) }));
}

/** Where "cup final" and "final" overlap, the longer is marked. */
function marksOf(text, words) {
  const spans = words.flatMap((word) => word.spans.map(([start, end]) => ({ start, end, word })));
  spans.sort((one, other) => one.start - other.start || other.end - one.end);
  let reached = 0;
  return inUnits(text, spans.filter((span) => span.start >= reached && (reached = span.end)));
}

/** Joins lines that were wrapped in mid-sentence. Every character keeps its place. */
const unwrapped = (text) => text.replace(/\n(?<=[^\n]{50}\n)(?=\p{Ll})/gu, " ");

export function markedText(original, words) {
  const text = unwrapped(original);
  const marks = marksOf(text, words);
  const node = element("div.text", { dir: "auto" });
  const firstMarks = words.map((word) => marks.find((mark) => mark.word === word)).filter(Boolean);
  const shown = [[0, OPENING], ...firstMarks.map((mark) => [mark.start - AROUND_WORD, mark.end + AROUND_WORD])];

  // The next space, so that no word or emoji is cut; in a text without spaces, the next whole character.
  const boundary = (at) => {
    if (at <= 0 || at >= text.length) return Math.max(0, Math.min(at, text.length));
    const space = text.slice(at, at + 30).search(/\s/);
    return at + (space >= 0 ? space : Number(text.codePointAt(at - 1) > 0xffff));
  };

  function stretches() {
    const merged = [];
    const sorted = [...shown, [text.length, text.length]].map((pair) => pair.map(boundary)).sort((a, b) => a[0] - b[0]);
    for (const [start, end] of sorted) {
      const last = merged.at(-1);
      if (last && start - last[1] < SHORTEST_GAP) last[1] = Math.max(last[1], end);
      else merged.push([start, end]);
    }
    return merged;
  }

  function passage(start, end) {
    const parts = [];
    for (const mark of marks.filter((each) => each.start >= start && each.end <= end)) {
      const style = { "--strength": Math.min(1, mark.word.share / STRONG_SHARE) };
      parts.push(text.slice(start, mark.start), element("mark", { style }, text.slice(mark.start, mark.end)));
      start = mark.end;
    }
    return [parts, text.slice(start, end)];
  }

  function gap(start, end) {
    const unfold = () => {
      shown.push([start, Math.min(end, start + UNFOLDED_AT_ONCE)]);
      draw();
    };
    return element("button.gap", { onclick: unfold }, `${number(end - start)} more characters`);
  }

  const draw = () => fill(node, stretches().map((each, at, all) => [at > 0 && gap(all[at - 1][1], each[0]), passage(...each)]));
  return draw();
}
