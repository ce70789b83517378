"""The one family of errors. Each message names the cause and, where there is one, the next step."""


class SemgraphError(Exception):
    """Something the user can put right; the command line prints it without a traceback."""


class InputError(SemgraphError, ValueError):
    """A file, record or option is wrong. Nothing stored has changed."""


class NotFoundError(InputError):
    """The library, document or category named does not exist."""


class UnavailableError(SemgraphError):
    """A download, model, extra or server cannot be had."""


class BusyError(SemgraphError):
    """Another command holds the library."""


class QueryError(InputError):
    """Neo4j refused a Cypher query."""


class DatabaseError(SemgraphError):
    """Neo4j failed, or holds data that this version cannot use."""
