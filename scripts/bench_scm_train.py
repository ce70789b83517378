"""Times `semgraph scm train` beside a bare spaCy parse of the same documents on the same cores.

    python scripts/bench_scm_train.py brown.jsonl.gz [--home FOLDER]

With --home the library, "timed", is kept there for bench_scm_vectors.py.
"""

import argparse
import os
import sys
from pathlib import Path

from timing import SEMGRAPH, own_server, timed

BARE_PARSE = """
import gzip, json, os, sys, spacy
from semgraph.text.spacy_model import model_location
texts = [json.loads(line)["text"] for line in gzip.open(sys.argv[1])]
pipeline = spacy.load(model_location(), exclude=["ner"])
print(sum(len(list(each.sents)) for each in pipeline.pipe(texts, n_process=os.cpu_count(), batch_size=4)))
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a .jsonl.gz file of documents")
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    with own_server(arguments.home) as server:

        def report(title, *command):
            def processor_seconds():
                return sum(os.times()[2:4]), sum(server.cpu_times()[:2])

            before, run, after = processor_seconds(), timed(*command), processor_seconds()
            client, database = after[0] - before[0], after[1] - before[1]
            print(
                f"{title:<38} {run.seconds:7.1f} s {client:7.1f} + {database:5.1f} s {run.peak_gb:5.2f} GB", flush=True
            )
            return run.seconds

        print(f"{'':<38} {'wall':>9} {'CPU + server':>17} {'memory':>8}")
        bare = report("bare spaCy parse", sys.executable, "-c", BARE_PARSE, arguments.corpus)
        train = (SEMGRAPH, "scm", "train", "--library", "timed")
        whole = report("scm train, adding the documents too", *train, arguments.corpus)
        report("scm train again, with nothing to parse", *train)
    print(f"scm train takes {whole / bare:.2f} times the bare parse")


if __name__ == "__main__":
    main()
