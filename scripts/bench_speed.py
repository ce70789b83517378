"""Times whole processes against a peer command in one run, on a warm server, and then each everyday command.

    bench_speed.py TASKS PEER [SUITE...]

TASKS holds SUITE/0/{documents.jsonl,gold.jsonl,names.json}. PEER takes `categorize DOCUMENTS --taxonomy FILE`.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import median

from timing import SEMGRAPH, Timed, own_server, timed


def categorize(task: Path, method: str, *, keep: bool = False) -> Timed:
    options = ("--library", "speed", "--method", method, "--format", "jsonl")
    run = timed(SEMGRAPH, "categorize", task / "documents.jsonl", "--taxonomy", task / "names.json", *options)
    if not keep:
        timed(SEMGRAPH, "drop", "speed", "--yes")
    return run


def against_peer(task: Path, peer: Path, repeats: int) -> None:
    runs: dict[str, list[Timed]] = {"peer": [], "hybrid": [], "graph": []}
    for _ in range(repeats):
        runs["peer"].append(timed(peer, "categorize", task / "documents.jsonl", "--taxonomy", task / "names.json"))
        for method in ("hybrid", "graph"):
            runs[method].append(categorize(task, method))
    peer_seconds, hybrid, graph = (median(run.seconds for run in each) for each in runs.values())
    print(
        f"| `{task.parent.name}` | {peer_seconds:.1f} s | {hybrid:.1f} s ({peer_seconds / hybrid:.1f}x) "
        f"| {graph:.1f} s ({peer_seconds / graph:.1f}x) | {max(run.peak_gb for run in runs['hybrid']):.2f} GB |",
        flush=True,
    )


def everyday_commands(task: Path, scratch: Path, repeats: int) -> None:
    categorize(task, "hybrid", keep=True)
    gold = [json.loads(line) for line in (task / "gold.jsonl").read_text().splitlines()]
    times: dict[str, list[float]] = {}
    for turn, record in enumerate(gold[:repeats]):
        (scratch / "one.jsonl").write_text(json.dumps({"id": "added", "text": f"{record['text']} {turn}"}))
        (scratch / "labels.jsonl").write_text("\n".join(map(json.dumps, gold[-100:])))
        commands = {
            "--help": ["--help"],
            "categorize, one more document": ["categorize", scratch / "one.jsonl", "--library", "speed"],
            "remove": ["remove", "added"],
            "categorize, the same input again": ["categorize", task / "documents.jsonl", "--library", "speed"],
            "results": ["results"],
            "results --review --limit 50": ["results", "--review", "--limit", 50],
            "explain": ["explain", record["id"]],
            "correct": ["correct", record["id"], record["labels"][0]],
            "undo a correction": ["undo"],
            "learn, 100 labels": ["learn", scratch / "labels.jsonl"],
            "undo learning": ["undo"],
            "refresh": ["refresh"],
            "search": ["search", "space exploration"],
            "similar": ["similar", record["id"]],
            "evaluate": ["evaluate", task / "gold.jsonl"],
        }
        for name, command in commands.items():
            times.setdefault(name, []).append(timed(SEMGRAPH, *command).seconds)
    times["drop"] = [timed(SEMGRAPH, "drop", "speed", "--yes").seconds]
    for name, seconds in times.items():
        print(f"| `{name}` | {median(seconds):.2f} s |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("peer", type=Path)
    parser.add_argument("suites", nargs="*", default=["news20"])
    parser.add_argument("--repeats", type=int, default=3, help="the median of this many is reported")
    parser.add_argument("--only", choices=("peer", "commands"))
    args = parser.parse_args()
    tasks = [args.tasks / suite / "0" for suite in args.suites]
    with own_server(), tempfile.TemporaryDirectory() as scratch:
        for method in ("hybrid", "graph"):
            print(f"warming up, {method}: {categorize(tasks[0], method).seconds:.1f} s", flush=True)
        if args.only != "commands":
            print("| Suite | Peer | `hybrid` | `graph` | Peak memory, `hybrid` |")
            for task in tasks:
                against_peer(task, args.peer, args.repeats)
        if args.only != "peer":
            everyday_commands(tasks[0], Path(scratch), args.repeats)


if __name__ == "__main__":
    main()
