// Which node is each synset? Links find their ends faster by this id than by key.
// Parameters: $keys.
// Columns: ids, in the order of $keys.
UNWIND $keys AS key
MATCH (synset:Semgraph {key: key})
RETURN collect(elementId(synset)) AS ids
