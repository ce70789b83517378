// Changes go to the server one at a time, in the order of the keys pressed, while the person moves on.

import { address } from "./address.js";
import { post } from "./api.js";
import { byId, count, fill } from "./dom.js";
import { complain, say } from "./messages.js";

let tail = Promise.resolve();
let waiting = 0;
// The steps made from this page. Undo never takes back anyone else's.
const steps = [];

/** Fires "idle" when the last change waiting has been answered. */
export const changes = new EventTarget();
export const saved = () => tail;

/** `done` and `undone` get the server's answer; `failed` puts the page back as it was. */
export function change(path, body, { subject, done, undone, failed }) {
  const { library } = address();
  enqueue(async () => {
    try {
      const answer = await post(path, body, { library });
      if (answer.step != null) steps.push({ library, step: answer.step, undone });
      await done(answer);
      report(answer);
    } catch (error) {
      failed?.();
      say();
      complain(`${subject} was not saved. ${error.message}`);
    }
  });
}

export function undo() {
  enqueue(async () => {
    const last = steps.at(-1);
    if (!last) return say("Nothing done on this page is left to undo.");
    try {
      const answer = await post("undo", { step: last.step }, { library: last.library });
      steps.pop();
      last.undone(answer);
      report(answer);
    } catch (error) {
      complain(`Nothing was undone. ${error.message}`);
    }
  });
}

export function forgetSteps() {
  enqueue(() => steps.splice(0));
}

function enqueue(work) {
  showWaiting(+1);
  tail = tail.then(work).catch(reportError).then(() => {
    showWaiting(-1);
    if (!waiting) changes.dispatchEvent(new Event("idle"));
  });
}

function showWaiting(difference) {
  waiting += difference;
  fill(byId("saving"), waiting > 1 ? `Saving ${waiting} changes` : "Saving").hidden = !waiting;
  byId("undo").disabled = !(waiting || steps.length);
}

function report({ summary, moves }) {
  say(`${summary}.`, moves.length > 0 && ` ${count(moves.length, "document")} moved as a result.`);
}

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
