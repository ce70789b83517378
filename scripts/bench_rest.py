"""Times the REST API and the review page's calls on an existing library, through a `semgraph serve` of its own.

    python scripts/bench_rest.py LIBRARY

It makes corrections and takes them all back, so nothing else should change the library meanwhile.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

CLIENTS = 8
SUGGESTIONS_PER_CORRECTION = 5
SHORT_TEXTS = [
    "The goalkeeper saved a penalty in the last minute of the final.",
    "My card was charged twice and I would like a refund.",
    "Astronomers have found water in the atmosphere of a distant planet.",
    "The new graphics driver crashes whenever I resize a window.",
    "Parliament will vote on the budget next week.",
]


class Stopwatch:
    def __init__(self, client):
        self.client = client
        self.times = defaultdict(list)

    def call(self, name, path, body=None, **query):
        start = time.perf_counter()
        response = self.client.request("GET" if body is None else "POST", path, json=body, params=query)
        self.times[name].append(1000 * (time.perf_counter() - start))
        if response.is_error:
            sys.exit(f"{path}: {response.status_code} {response.text}")
        return response.json() if "json" in response.headers["Content-Type"] else None

    def report(self, title):
        print(f"\n{title:<34} calls   first  median     p95 (ms)")
        for name, times in self.times.items():
            figures = times[0], statistics.median(times), sorted(times)[int(0.95 * len(times))]
            print(f"{name:<34}{len(times):>6}" + "".join(f"{figure:8.0f}" for figure in figures))
        self.times.clear()


@contextmanager
def served(library):
    command = [sys.executable, "-c", "from semgraph.cli import main; main()", "serve", "--port=0", "--library", library]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip() or sys.exit(1)
            with httpx.Client(base_url=f"{address}/api", timeout=600, trust_env=False) as client:
                yield client
        finally:
            process.terminate()


def suggest(watch, number):
    # No text is sent twice, so no cache can answer.
    text = f"{SHORT_TEXTS[number % len(SHORT_TEXTS)]} Case {number}."
    watch.call("suggest, one short text", "suggest", {"text": text})


def time_the_page(watch, decisions, repeats):
    summary, categories = watch.call("counts", "summary"), watch.call("taxonomy", "categories")
    has_map = watch.call("attributes", "attributes")
    for number, decision in enumerate(decisions[:repeats]):
        watch.call("libraries", "libraries")
        watch.call("counts", "summary")
        watch.call("queue", "documents", order="useful")
        watch.call("one category", "documents", order="useful", status="filed", category=categories[0]["category"])
        watch.call("last page", "documents", offset=max(0, summary["documents"] - 50))
        watch.call("explain", "explain", id=decision["id"])
        change = watch.call("accept", "correct", {"id": decision["id"], "categories": [decision["best_guess"]]})
        watch.call("undo", "undo", {"step": change["step"]})
        watch.call("try a text", "explain", {"text": SHORT_TEXTS[number % len(SHORT_TEXTS)]})
        watch.call("search", "search", text=categories[number % len(categories)]["name"])
    page = {each["id"]: [each["best_guess"]] for each in decisions[:50]}
    change = watch.call(f"accept {len(page)}", "accept", {"documents": page})
    watch.call(f"undo {len(page)}", "undo", {"step": change["step"]})
    if has_map:
        watch.call("map", "map")
        watch.call("neuron", "map/neuron", row=0, column=0)
    watch.call("CSV", "results.csv")
    watch.report(f"The page, {summary['documents']:,} documents")


def time_clients(watch, decisions):
    """Each correction is to the runner-up, so that a lost one cannot pass for a kept one."""
    wanted = {each["id"]: each["guesses"][1]["category"] for each in decisions}
    ids, steps = list(wanted), []

    def client(number):
        for at in range(number, len(ids), CLIENTS):
            for each in range(SUGGESTIONS_PER_CORRECTION):
                suggest(watch, 1000 + at * SUGGESTIONS_PER_CORRECTION + each)
            steps.append(watch.call("correct", "correct", {"id": ids[at], "categories": [wanted[ids[at]]]})["step"])

    try:
        start = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(client, range(CLIENTS)))
        rate = sum(map(len, watch.times.values())) / (time.perf_counter() - start)
        watch.report(f"{CLIENTS} clients at once")
        stored = [watch.call("check", "explain", id=name)["decision"] for name in ids]
        lost = sum((each["status"], each["category"]) != ("confirmed", wanted[each["id"]]) for each in stored)
        print(f"{rate:.0f} requests a second; {lost} of {len(ids)} corrections lost")
        return lost
    finally:
        for step in sorted(steps, reverse=True):
            watch.call("undo", "undo", {"step": step})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library")
    parser.add_argument("--suggestions", type=int, default=200, help="short texts sent by the single client")
    parser.add_argument("--repeats", type=int, default=10, help="times that each of the page's calls is made")
    parser.add_argument("--corrections", type=int, default=80, help="made by the clients together, at most 1,000")
    arguments = parser.parse_args()
    with served(arguments.library) as client:
        watch = Stopwatch(client)
        for number in range(arguments.suggestions):
            suggest(watch, number)
        watch.report("One client")
        rows = client.get("documents", params={"status": "filed", "limit": 1000}).json()["documents"]
        decisions = [row["decision"] for row in rows if len(row["decision"]["guesses"]) > 1]
        time_the_page(watch, decisions, arguments.repeats)
        sys.exit(time_clients(watch, decisions[: arguments.corrections]) > 0)


if __name__ == "__main__":
    main()
