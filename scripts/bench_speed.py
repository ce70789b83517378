"""Times whole processes against a peer command in one run, on a warm server.

    bench_speed.py TASKS PEER [SUITE...]

TASKS holds SUITE/0/{documents.jsonl,names.json}. PEER takes `categorize DOCUMENTS --taxonomy FILE`.
"""

import argparse
from pathlib import Path
from statistics import median

from timing import SEMGRAPH, Timed, own_server, timed


def categorize(task: Path, method: str) -> Timed:
    options = ("--library", "speed", "--method", method, "--format", "jsonl")
    run = timed(SEMGRAPH, "categorize", task / "documents.jsonl", "--taxonomy", task / "names.json", *options)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("peer", type=Path)
    parser.add_argument("suites", nargs="*", default=["news20"])
    parser.add_argument("--repeats", type=int, default=3, help="the median of this many is reported")
    args = parser.parse_args()
    tasks = [args.tasks / suite / "0" for suite in args.suites]
    with own_server():
        for method in ("hybrid", "graph"):
            print(f"warming up, {method}: {categorize(tasks[0], method).seconds:.1f} s", flush=True)
        print("| Suite | Peer | `hybrid` | `graph` | Peak memory, `hybrid` |")
        for task in tasks:
            against_peer(task, args.peer, args.repeats)


if __name__ == "__main__":
    main()
