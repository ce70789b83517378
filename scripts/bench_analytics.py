"""Measures the analyses against gold labels: communities, missing categories and wrong labels.

    bench_analytics.py TASKS [SUITE...]

TASKS holds SUITE/0/{documents.jsonl,gold.jsonl}.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score
from timing import own_server

from semgraph import Library
from semgraph.categorize.access import read_whole

# Of the categories, as 3 is of 20.
REMOVED_SHARE = 0.15
WRONG_SHARE = 0.05

Gold = dict[str, str]


def nmi(gold: Gold, groups: dict[str, object]) -> float:
    return normalized_mutual_info_score([gold[each] for each in groups], list(map(str, groups.values())))


def communities(library: Library, gold: Gold) -> None:
    found = library.analytics.communities()
    features = read_whole(library.workspace, library.workspace.features)
    print(f"  {len(found)} communities: NMI {nmi(gold, {each: c.number for c in found for each in c.ids}):.3f}")
    for count in (len(found), len(set(gold.values()))):
        clusters = KMeans(count, n_init=10, random_state=0).fit_predict(features.embeddings)
        print(f"  k-means, k = {count}: NMI {nmi(gold, dict(zip(features.ids, clusters, strict=True))):.3f}")
    proposal = library.analytics.propose_taxonomy()
    decisions = library.categorize(library.documents(), proposal, min_confidence=0)
    print(f"  filed by the proposed taxonomy: NMI {nmi(gold, {d.id: d.category for d in decisions if d.category}):.3f}")
    print(f"  its leaves: {'; '.join(proposal.label(leaf.id) for leaf in proposal.leaves)}")


def missing(library: Library, gold: Gold, trials: int, rng: random.Random) -> None:
    """A removed category is recovered if at least half of a proposal's documents belong to it."""
    names = sorted(set(gold.values()))
    for removed in [*(rng.sample(names, round(REMOVED_SHARE * len(names))) for _ in range(trials)), []]:
        library.categorize(library.documents(), [name for name in names if name not in removed])
        proposals, recovered = library.analytics.missing_categories(), {}
        for community in (each.community for each in proposals):
            [(name, count)] = Counter(gold[each] for each in community.ids).most_common(1)
            if name in removed and 2 * count >= len(community.ids):
                recovered.setdefault(name, community.name)
        print(f"  without {removed}: {len(proposals)} proposals recover {len(recovered)}: {recovered}", flush=True)


def wrong_labels(library: Library, gold: Gold, rng: random.Random) -> None:
    names, wrong = sorted(set(gold.values())), set(rng.sample(sorted(gold), round(WRONG_SHARE * len(gold))))
    given = gold | {each: rng.choice([name for name in names if name != gold[each]]) for each in sorted(wrong)}
    library.learn([{"id": each, "labels": [label]} for each, label in given.items()])
    doubted = [each.id for each in library.analytics.doubtful_labels()]
    leading = len(wrong.intersection(doubted[: len(wrong)]))
    print(
        f"  {len(wrong)} labels made wrong: {len(doubted)} doubted, with {len(wrong.intersection(doubted))} of those; "
        f"{leading} are among the first {len(wrong)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("suites", nargs="*", default=["news20", "bbc", "banking77"])
    parser.add_argument("--trials", type=int, default=10, help="random sets of categories to remove")
    arguments = parser.parse_args()
    with own_server():
        for suite in arguments.suites:
            task, rng = arguments.tasks / suite / "0", random.Random(1)
            records = map(json.loads, (task / "gold.jsonl").read_text(encoding="utf-8").split("\n")[:-1])
            gold = {record["id"]: record["labels"][0] for record in records}
            print(suite)
            with Library(suite) as library:
                library.add(task / "documents.jsonl")
                communities(library, gold)
                missing(library, gold, arguments.trials, rng)
                wrong_labels(library, gold, rng)


if __name__ == "__main__":
    main()
