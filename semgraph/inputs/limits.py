"""How large input may be. Each limit is far above real use, and stops a wrong file from taking all memory."""

MEGABYTE = 1_000_000

#: One file, after gzip. 100,000 posts are about 200 MB.
MAX_FILE_BYTES = 1_000 * MEGABYTE
#: Prose compresses about 4 to 1 and spreadsheets 20 to 1. Small files may expand to the floor at any ratio.
MAX_EXPANSION = 100
EXPANSION_FLOOR_BYTES = 20 * MEGABYTE
#: A PDF does not say what it unpacks to, so the memory and processor time of reading one are limited.
PDF_MEMORY_BYTES, PDF_MEMORY_PER_BYTE = 500 * MEGABYTE, 5
PDF_SECONDS, PDF_SECONDS_PER_MEGABYTE = 30, 10
#: About 3,000 pages.
MAX_DOCUMENT_CHARACTERS = 10_000_000
#: Ids are index keys, which Neo4j caps at about 8,000 bytes.
MAX_ID_CHARACTERS = 1_000
#: Levels of a taxonomy, or of a record's fields.
MAX_NESTING = 32
#: A category counts once for each path that leads to it.
MAX_CATEGORIES = 50_000
MAX_TAXONOMY_BYTES = 50 * MEGABYTE
#: One HTML, Markdown or RTF file, with its tags. Parsed, it takes many times its size.
MAX_MARKUP_CHARACTERS = 30_000_000
MAX_COLUMNS = 2_000
