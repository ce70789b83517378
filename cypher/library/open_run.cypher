// Records the work that a published change still needs, so that any later command can finish it.
// Parameters: $library, $work (the fields of store.libraries.Run)
// Columns: none
CREATE (run:Run:Semgraph {key: $library + '|run|', library: $library})
SET run += $work
