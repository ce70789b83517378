// The direction in the encoder's space that speaks for a leaf.
// Parameters: $library, $category (its id)
// Columns: centroid (null without an encoder)
MATCH (leaf:Semgraph {key: $library + '|category|' + $category})
RETURN leaf.centroid AS centroid
