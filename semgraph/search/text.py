"""Documents that match a text: by its own words, by those that the network relates to them, and by overall meaning."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from semgraph.categorize.access import read_whole
from semgraph.categorize.methods import Method, method_for
from semgraph.categorize.reading import encode_texts
from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError
from semgraph.scm.stored_map import no_map
from semgraph.search.results import Found, check_limit, excerpt
from semgraph.store.documents import read_documents
from semgraph.store.libraries import State
from semgraph.store.library_store import LibraryStore
from semgraph.store.search import find_documents, find_sentences, related_terms
from semgraph.text.sentence_attributes import ATTRIBUTES
from semgraph.text.sentences import mentioned_as
from semgraph.text.words import fold_word

LONGEST_SEARCH = 10_000
# A search keeps fewer synsets than a category does, since someone is waiting for it.
SYNSETS_KEPT = 1500
RELATED_TERMS = 100
# The most that a related term counts, beside 1 for a word of the search itself.
RELATED_LEVEL = 0.5
# It counts that much at this activation, about what a synonym of a one-word search receives.
SYNONYM_ACTIVATION = 0.2
# One sentence is little evidence, so only close relatives count in it.
SENTENCE_LEVEL = 0.3
# The encoder's cosine against the terms' score, which is 1 for the best document. More would bury exact matches.
MEANING_WEIGHT = 3.0
# Unrelated texts stay below this cosine.
LEAST_MEANING = 0.3
WORDS_SHOWN = 5


def search(
    workspace: Workspace, text: str, having: str | Iterable[str], without: str | Iterable[str], limit: int
) -> list[Found]:
    wanted, unwanted = _attributes(having), _attributes(without)
    check_limit(limit)
    if not 0 < len(text.strip()) <= LONGEST_SEARCH:
        raise InputError(f"Give something to search for, of at most {LONGEST_SEARCH:,} characters.")
    if both := set(wanted) & set(unwanted):
        raise InputError(f'No sentence can both have and lack "{min(both)}".')
    # Bytes that a terminal could not decode would stop the tokenizer and the driver.
    store, text = workspace.store, text.encode(errors="replace").decode()

    def read(state: State) -> list[Found]:
        method = method_for(state.settings.method, state.settings.nlp)
        if (wanted or unwanted) and not state.has_map:
            raise no_map(store)
        levels = _activate(store, method, text)
        if wanted or unwanted:
            return _sentences(store, method, levels, wanted, unwanted, limit)
        embedding = encode_texts(state.settings.encoder, [text])[0] if state.settings.encoder else None
        rows = find_documents(
            store, levels, embedding, meaning_weight=MEANING_WEIGHT, least_meaning=LEAST_MEANING, limit=limit
        )
        texts = {each.id: each.text for each in read_documents(store, [row["id"] for row in rows])}
        return [_found(method, row["id"], row["score"], row["words"], texts[row["id"]]) for row in rows]

    return read_whole(workspace, read)


def _attributes(names: str | Iterable[str]) -> list[str]:
    listed = [name.strip().lower() for name in ([names] if isinstance(names, str) else names)]
    for name in listed:
        if name not in ATTRIBUTES:
            raise InputError(f'There is no sentence attribute "{name}". There are: {", ".join(ATTRIBUTES)}.')
    return listed


def _activate(store: LibraryStore, method: Method, text: str) -> dict[str, float]:
    """Terms and their levels: 1 for the text's own, and less for those that the network leads to."""
    lexicon = method.analyser.lexicon
    own = set(method.count_terms([text])[0])
    # "works" is a noun of its own, and also a form of "work".
    own |= {
        base for _, start, end in method.term_spans(text) for base in lexicon.base_forms(fold_word(text[start:end]))
    }
    senses = defaultdict[str, float](float)
    for term in sorted(own):
        for synset, share in method.senses(term):
            senses[synset] += share * lexicon.rarity(term)
    levels = dict.fromkeys(sorted(own), 1.0)
    if not senses:
        return levels
    length = sum(weight**2 for weight in senses.values()) ** 0.5
    seeds = {synset: weight / length for synset, weight in senses.items()}
    spreading = replace(Method.spreading, keep=SYNSETS_KEPT)
    synonym = SYNONYM_ACTIVATION * max(seeds.values()) ** spreading.power
    related = related_terms(store, seeds, spreading, RELATED_TERMS)
    return {term: RELATED_LEVEL * min(level / synonym, 1) for term, level in related.items()} | levels


def _sentences(
    store: LibraryStore, method: Method, levels: dict[str, float], having: list[str], without: list[str], limit: int
) -> list[Found]:
    # The paper method's terms are not plain lemmas, so only it knows their senses.
    terms = [
        (term, level, mentioned_as(term) or [synset for synset, _ in method.senses(term)])
        for term, level in levels.items()
        if level >= SENTENCE_LEVEL
    ]
    rows = find_sentences(store, terms, having, without, limit)
    return [Found(row["id"], round(row["score"], 4), row["words"][:WORDS_SHOWN], row["sentence"]) for row in rows]


def _found(method: Method, document_id: str, score: float, words: Sequence[str], text: str) -> Found:
    at = next((start for term, start, _ in method.term_spans(text) if term == words[0]), 0) if words else 0
    return Found(document_id, round(score, 4), list(words[:WORDS_SHOWN]), excerpt(text, at))
