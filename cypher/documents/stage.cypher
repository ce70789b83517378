// Stores incoming documents. As kind 'staged', no reader sees them until documents/publish.
// Parameters: $library, $kind, $documents (maps of properties, each with an id)
// Columns: none
UNWIND $documents AS properties
MERGE (staged:Semgraph {key: $library + '|' + $kind + '|' + properties.id})
SET staged += properties, staged.library = $library, staged.confirmed = [], staged.rejected = []
