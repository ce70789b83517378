"""Reads WordNet once, and works out the lexicon and the network's weights."""

from collections import Counter, defaultdict

import numpy as np
from nltk.corpus.reader.wordnet import Synset
from scipy.sparse import csr_array
from scipy.sparse.linalg import norm

from semgraph.progress import note
from semgraph.text.terms import Analyser
from semgraph.text.words import FUNCTION_WORDS, fold_phrase
from semgraph.wordnet.cache import Arrays, pack
from semgraph.wordnet.lexicon import PARTS_OF_SPEECH, Lexicon
from semgraph.wordnet.network import RELATION_TYPES, RELATIONS, SYMMETRIC_TYPES
from semgraph.wordnet.source import WordNet

# A definition's word links only to senses that have more than this share of it.
LIKELY_SENSE = 0.1


def build_arrays() -> dict[str, Arrays]:
    wordnet = WordNet()
    note("Reading WordNet (only on the first run)")
    synsets = list(wordnet.all_synsets())
    arrays = _lexicon_arrays(wordnet, synsets)
    arrays |= _phrase_arrays(Lexicon(arrays))
    lexicon = Lexicon(arrays)
    analyser = Analyser(lexicon)
    definitions = [analyser.count_terms(synset.definition()) for synset in synsets]
    uses = Counter(term for definition in definitions for term in definition)
    idf = np.log((len(synsets) + 1) / np.array([uses[lemma] + 1 for lemma in lexicon.lemmas]))
    arrays["rarities"] = np.sqrt(idf).astype(np.float32)
    return {"lexicon": arrays, "network": _network_arrays(synsets, _gloss_links(Lexicon(arrays), definitions))}


def _lexicon_arrays(wordnet: WordNet, synsets: list[Synset]) -> Arrays:
    """All of the lexicon but its phrases and rarities, which are found with its help."""
    tagged = wordnet.tagged_senses()
    senses = defaultdict[str, dict[int, float]](dict)
    for number, synset in enumerate(synsets):
        for lemma in synset.lemmas():
            rank, count = tagged.get(lemma.key(), (1, 0))
            senses[fold_phrase(lemma.name())].setdefault(number, count + 1 / rank)
    lemmas = sorted(senses)
    ranked = [sense for lemma in lemmas for sense in sorted(senses[lemma].items(), key=lambda sense: -sense[1])]
    sizes = [len(senses[lemma]) for lemma in lemmas]
    weights = np.array([weight for _, weight in ranked], np.float32)
    parts = np.array([PARTS_OF_SPEECH.index(synsets[number].pos().replace("s", "a")) for number, _ in ranked], np.int8)
    irregular = defaultdict[str, list[str]](list)
    for form, pos, base in wordnet.irregular_forms():
        irregular[fold_phrase(form)].append(pos + fold_phrase(base))
    return {
        "lemmas": pack(lemmas),
        "synset_names": pack(synset.name() for synset in synsets),
        "acronyms": pack(sorted({name for synset in synsets for name in synset.lemma_names() if name.isupper()})),
        "irregular_forms": pack(irregular),
        "irregular_bases": pack(map(",".join, irregular.values())),
        "sense_starts": np.cumsum([0, *sizes], dtype=np.int32),
        "sense_synsets": np.array([number for number, _ in ranked], np.int32),
        "sense_parts": parts,
        "sense_weights": weights,
        "frequencies": csr_array((weights, (np.repeat(range(len(lemmas)), sizes), parts))).toarray(),
        "phrase_keys": pack([]),
        "phrase_lemmas": pack([]),
        "rarities": np.ones(len(lemmas), np.float32),
    }


def _phrase_arrays(lexicon: Lexicon) -> Arrays:
    phrases: dict[str, str] = {}
    for lemma in lexicon.lemmas:
        words = lemma.split()
        if len(words) < 2 or words[0] in FUNCTION_WORDS:
            continue
        forms = [lexicon.usual_form(word) for word in words]
        for length in range(2, len(forms)):
            phrases.setdefault(" ".join(forms[:length]), "")
        key = " ".join(forms)
        phrases[key] = phrases.get(key) or lemma
    return {"phrase_keys": pack(phrases), "phrase_lemmas": pack(phrases.values())}


def _gloss_links(lexicon: Lexicon, definitions: list[dict[str, int]]) -> csr_array:
    numbers = {name: number for number, name in enumerate(lexicon.synset_names)}
    likely = {
        term: [
            (numbers[name], share * lexicon.rarity(term) ** 2)
            for name, share in lexicon.senses(term)
            if share > LIKELY_SENSE
        ]
        for term in set().union(*definitions)
    }
    sources, targets, weights = zip(
        *(
            (source, target, weight)
            for source, definition in enumerate(definitions)
            for term in definition
            for target, weight in likely[term]
            if target != source
        ),
        strict=True,
    )
    links = csr_array((weights, (sources, targets)), shape=(len(numbers), len(numbers)))
    links.data /= np.repeat(norm(links, axis=1), np.diff(links.indptr))
    return links


def _relations(synsets: list[Synset]) -> np.ndarray:
    """Rows of sources, targets and types. Relations between lemmas become relations between their synsets."""
    numbers = {synset.name(): number for number, synset in enumerate(synsets)}
    found = set()
    for source, synset in enumerate(synsets):
        targets = [
            (relation, related.name() if holder is synset else related.synset().name())
            for holder in (synset, *synset.lemmas())
            for relation, symbol in RELATIONS.items()
            for related in holder._related(symbol)  # NLTK has no public method for some of them
        ]
        for relation, name in targets:
            ends = (source, numbers[name])
            found.add((*(sorted(ends) if relation in SYMMETRIC_TYPES else ends), RELATION_TYPES.index(relation)))
    return np.array(sorted(edge for edge in found if edge[0] != edge[1]), np.int32).T


def _network_arrays(synsets: list[Synset], gloss_links: csr_array) -> Arrays:
    relations = _relations(synsets)
    sources, targets, _ = relations
    both_ways = (np.concatenate([sources, targets]), np.concatenate([targets, sources]))
    edges_between = csr_array((np.ones(2 * len(sources)), both_ways), shape=gloss_links.shape)
    degrees = np.diff(edges_between.indptr)
    weights = 1 / (degrees[both_ways[0]] * edges_between[both_ways])
    inflow = norm(csr_array((weights, both_ways), shape=gloss_links.shape) + gloss_links, axis=0)
    gloss_edges = gloss_links.tocoo()
    return {
        "names": pack(synset.name() for synset in synsets),
        "lemmas": pack("|".join(synset.lemma_names()).replace("_", " ") for synset in synsets),
        "glosses": pack(synset.definition() for synset in synsets),
        "inflow": np.where(inflow > 0, inflow, 1).astype(np.float32),
        "relations": relations,
        "relation_weights": weights.reshape(2, -1).astype(np.float32),
        "gloss_links": np.array(gloss_edges.coords, np.int32),
        "gloss_weights": gloss_edges.data.astype(np.float32),
    }
