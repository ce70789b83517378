"""Measures what fitting on a sample costs in accuracy, by lowering the limit that brings it about.

    bench_sampling.py POSTS [--shares 0.25 0.025]

POSTS is a gzipped JSONL corpus with `id`, `text` and `labels`, whose labels serve as the categories' names.
"""

import argparse
from pathlib import Path
from statistics import mean

from accuracy_tasks import cut_task, print_row, read_corpus, scratch_library

from semgraph.learning import sampling


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("posts", type=Path)
    parser.add_argument("--most", type=int, default=300, help="documents of each category")
    parser.add_argument("--shares", type=float, nargs="+", default=[0.25, 0.075])
    args = parser.parse_args()
    task = cut_task(read_corpus(args.posts), args.most)
    print_row("Documents fitted on", "Accuracy", "Filed", "Of those, right")
    with scratch_library() as library:
        library.categorize(task.documents(), task.taxonomy())
        for share in (1, *args.shares):
            if share < 1:
                sampling.MOST_CELLS = int(share * len(task.gold) * len(task.examples))
                library.refresh()
            decisions = library.results()
            filed = [each.category in task.gold[each.id] for each in decisions if each.category]
            figures = task.accuracy(decisions), 100 * len(filed) / len(decisions), 100 * mean(filed)
            print_row(f"{round(share * len(task.gold)):,}", *figures)


if __name__ == "__main__":
    main()
