// Spreads activation from categories' seed senses through WordNet, and stores where it arrives as EVOKES edges.
// Each hop makes a layer of unit length; a category evokes the weighted sum of its seeds and these layers.
// An edge's weight counts times the library's learned factor for that direction, if it has one.
// Parameters: $library, $ids (of categories), $keep (how many synsets each category keeps),
//             $power (below 1, it lets the many distant synsets count beside the few near ones),
//             $hops (maps of: onward (from the hop before, not from the seeds), backward (against the edges' weights),
//             weight (of the layer in the sum), passes_on (how many of its strongest synsets the next hop gets))
// Columns: none
WITH EXISTS { (factor:Semgraph) WHERE factor.key STARTS WITH $library + '|factor|' } AS has_learned
UNWIND $ids AS id
MATCH (category:Semgraph {key: $library + '|category|' + id})
CALL (category) {
  MATCH (category)-[old:EVOKES]->(:Synset)
  DELETE old
}
CALL (category, has_learned) {
  UNWIND $hops AS hop
  // Cypher has no loop variable, so each hop leaves its strongest synsets on the category for the next.
  CALL (category, has_learned, hop) {
    CALL (category, hop) {
      MATCH (category)-[seed:SEED]->(source) WHERE NOT hop.onward
      RETURN source, seed.weight AS level
      UNION ALL
      WITH category.frontier AS keys, category.frontier_levels AS levels WHERE hop.onward
      UNWIND range(0, size(keys) - 1) AS at
      MATCH (source:Semgraph {key: keys[at]})
      RETURN source, levels[at] AS level
    }
    WITH source, hop.backward AS backward, CASE WHEN hop.backward THEN level / source.inflow ELSE level END AS level
    CALL (source, backward, has_learned) {
      MATCH (source)-[edge:GLOSS|HYPERNYM|INSTANCE_OF|MEMBER_OF|PART_OF|SUBSTANCE_OF|TOPIC_DOMAIN|REGION_DOMAIN
        |USAGE_DOMAIN|ENTAILS|CAUSES|ALSO_SEE|PERTAINS_TO|PARTICIPLE_OF|ATTRIBUTE|SIMILAR_TO|VERB_GROUP|ANTONYM
        |DERIVATION]-(target)
      RETURN edge, target, 1.0 AS factor
      UNION ALL
      // The branch above has counted the edge once already.
      WITH source WHERE has_learned
      MATCH (source)<-[side:FROM|TO]-(learned:Factor {library: $library})-[:FROM|TO]->(target), (source)-[edge]-(target)
      WHERE (side:TO) = backward
      RETURN edge, target, learned.factor - 1.0 AS factor
    }
    WITH target, sum(
      level * factor * CASE WHEN (startNode(edge) = source) = backward THEN edge.reverse_weight ELSE edge.weight END
    ) AS level
    WHERE level > 0
    ORDER BY level DESC
    WITH collect([target, level]) AS arrived, sqrt(sum(level * level)) AS length
    // Ties at the cut are dropped together, so that the order of storage never matters.
    WITH *, coalesce(arrived[hop.passes_on][1], 0.0) * (1 + 1e-9) AS floor
    WITH *, [each IN arrived[..hop.passes_on] WHERE each[1] > floor] AS strongest
    SET category.frontier = [each IN strongest | each[0].key], category.frontier_levels = [each IN strongest | each[1]]
    RETURN [each IN arrived | [each[0], hop.weight * each[1] / length]] AS layer
  }
  RETURN collect(layer) AS layers
}
REMOVE category.frontier, category.frontier_levels
WITH category, layers + [[(category)-[seed:SEED]->(synset) | [synset, seed.weight]]] AS layers
UNWIND layers AS layer
UNWIND layer AS active
WITH category, active[0] AS synset, sum(active[1]) AS level
ORDER BY level DESC
WITH category, collect([synset, level]) AS reached
WITH category, reached[..$keep] AS kept, coalesce(reached[$keep][1], 0.0) * (1 + 1e-9) AS floor
WITH category, [each IN kept WHERE each[1] > floor | [each[0], each[1] ^ $power]] AS kept
WITH category, kept, sqrt(reduce(total = 0.0, each IN kept | total + each[1] ^ 2)) AS length
UNWIND kept AS each
WITH category, each[0] AS synset, each[1] / length AS weight
CREATE (category)-[:EVOKES {weight: weight}]->(synset)
