// Which unconfirmed documents were the closest calls between two categories?
// Parameters: $library
// Columns: document, first, second, margin (between their shares), status
MATCH (document:Semgraph) WHERE document.key STARTS WITH $library + '|document|'
  AND document.status IN ['filed', 'review'] AND size(document.leaves) > 1
RETURN document.id AS document, document.leaves[0] AS first, document.leaves[1] AS second,
       document.shares[0] - document.shares[1] AS margin, document.status AS status
ORDER BY margin, document LIMIT 25
