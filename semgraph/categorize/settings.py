"""From what the user asks for to a library's settings and a run's policy."""

from dataclasses import dataclass

from semgraph.categorize.methods import METHODS, NLP_MODES, method_for
from semgraph.errors import InputError
from semgraph.store.documents import Policy
from semgraph.store.libraries import Settings
from semgraph.taxonomy import Taxonomy
from semgraph.text.encoder import load_encoder

DEFAULT_METHOD = "hybrid"


@dataclass(frozen=True)
class Choices:
    """None leaves the library's own, or the default."""

    method: str | None = None
    nlp: str | None = None
    encoder: str | None = None


def resolve_settings(stored: Settings | None, choices: Choices, taxonomy: Taxonomy) -> Settings:
    """Also loads what the method needs, so that a missing model stops a command before it stores anything."""
    method = choices.method or (stored.method if stored else DEFAULT_METHOD)
    if method not in METHODS:
        raise InputError(f'There is no method "{method}". There are: {", ".join(METHODS)}.')
    if choices.nlp and method != "paper":
        raise InputError("--nlp goes with --method paper.")
    if choices.nlp and choices.nlp not in NLP_MODES:
        raise InputError(f'There is no --nlp mode "{choices.nlp}". There are: {", ".join(NLP_MODES)}.')
    if choices.encoder and method != "hybrid":
        raise InputError(f"--encoder goes with --method hybrid; {method} uses no encoder.")
    nlp = (choices.nlp or (stored and stored.nlp) or NLP_MODES[0]) if method == "paper" else None
    encoder = load_encoder(choices.encoder or (stored.encoder if stored else None)) if method == "hybrid" else None
    reader = method_for(method, nlp)
    reader.check(taxonomy)
    return Settings(
        method, nlp, reader.version, encoder.name if encoder else None, encoder.version if encoder else None
    )


def checked_policy(min_confidence: float | None, multi_label: bool, under: str | None) -> Policy:
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise InputError(f"The minimum confidence is a number from 0 to 1, not {min_confidence}.")
    return Policy(None if min_confidence is None else float(min_confidence), bool(multi_label), under)
