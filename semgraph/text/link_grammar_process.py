"""The process that holds the Link Grammar library.

The library aborts on some input and its own time-outs are soft, so it gets a process that can be lost.
"""

import ctypes
import ctypes.util
import os
import re
from ctypes import c_char_p, c_int, c_size_t, c_void_p

from semgraph.child_process import serve

# Words that may stay unlinked. Each one more multiplies the time, and a parse with more says little.
MOST_UNLINKED_WORDS = 3
SOFT_LIMIT_SECONDS = 2
SIGNATURES = {
    "dictionary_create_lang": (c_void_p, [c_char_p]),
    "parse_options_create": (c_void_p, []),
    "parse_options_set_verbosity": (None, [c_void_p, c_int]),
    "parse_options_set_spell_guess": (None, [c_void_p, c_int]),
    "parse_options_set_max_null_count": (None, [c_void_p, c_int]),
    "parse_options_set_max_parse_time": (None, [c_void_p, c_int]),
    "parse_options_reset_resources": (None, [c_void_p]),
    "sentence_create": (c_void_p, [c_char_p, c_void_p]),
    "sentence_parse": (c_int, [c_void_p, c_void_p]),
    "sentence_delete": (None, [c_void_p]),
    "linkage_create": (c_void_p, [c_size_t, c_void_p, c_void_p]),
    "linkage_get_num_links": (c_size_t, [c_void_p]),
    "linkage_get_link_label": (c_char_p, [c_void_p, c_size_t]),
    "linkage_delete": (None, [c_void_p]),
}


class LinkGrammarLibrary:
    def __init__(self) -> None:
        name = os.environ.get("SEMGRAPH_LINK_GRAMMAR") or ctypes.util.find_library("link-grammar")
        if not name:
            raise OSError("the library is not installed")
        self._c = ctypes.CDLL(name)
        for function, (result, arguments) in SIGNATURES.items():
            getattr(self._c, function).restype = result
            getattr(self._c, function).argtypes = arguments
        self._dictionary = self._c.dictionary_create_lang(b"en")
        if not self._dictionary:
            raise OSError("its English dictionary is not installed")
        self._options = self._c.parse_options_create()
        self._c.parse_options_set_verbosity(self._options, 0)
        # Guesses would depend on which spelling dictionaries the machine has.
        self._c.parse_options_set_spell_guess(self._options, 0)
        self._c.parse_options_set_max_null_count(self._options, MOST_UNLINKED_WORDS)
        self._c.parse_options_set_max_parse_time(self._options, SOFT_LIMIT_SECONDS)

    def link_types(self, text: str) -> list[str] | None:
        """The type of each link in the best linkage, or None if there is none."""
        self._c.parse_options_reset_resources(self._options)
        sentence = self._c.sentence_create(text.encode(), self._dictionary)
        try:
            if self._c.sentence_parse(sentence, self._options) <= 0:
                return None
            linkage = self._c.linkage_create(0, sentence, self._options)
            count = self._c.linkage_get_num_links(linkage)
            labels = [self._c.linkage_get_link_label(linkage, index).decode() for index in range(count)]
            self._c.linkage_delete(linkage)
            return [_link_type(label) for label in labels]
        finally:
            self._c.sentence_delete(sentence)


def _link_type(label: str) -> str:
    """A label without its subscripts: "Ss*b" is an S link. Each idiom has a label of its own; all count as ID."""
    capitals = re.match("[A-Z]+", label)
    return capitals[0] if capitals and not label.startswith("ID") else "ID"


if __name__ == "__main__":
    serve(lambda: LinkGrammarLibrary().link_types)
