// Are any of a library's documents linked to similar ones?
// Parameters: $library
// Columns: linked
RETURN EXISTS {
  MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|' AND COUNT { (document)-[:SIMILAR]->() } > 0
} AS linked
