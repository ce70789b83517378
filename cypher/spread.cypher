// Spreads activation from categories' seed senses through WordNet, and stores where it arrives as EVOKES edges.
// Each hop makes a layer of unit length; a category evokes the weighted sum of its seeds and these layers.
// An edge's weight counts times the library's learned factor for that direction, if it has one.
// Ties at a cut are dropped together, so that the order of storage never matters.
// Parameters: $library, $ids (of categories), $keep (how many synsets each category keeps),
//             $power (below 1, it lets the many distant synsets count beside the few near ones),
//             $plain (Bloom's network: every relation has weight 1, and there are no gloss links),
//             $hops (maps of: onward (from the hop before, not from the seeds), backward (against the edges' weights),
//             weight (of the layer in the sum), passes_on (how many of its strongest synsets the next hop gets))
// Columns: none
WITH EXISTS { (factor:Semgraph) WHERE factor.key STARTS WITH $library + '|factor|' } AS has_learned
UNWIND $ids AS id
MATCH (category:Semgraph {key: $library + '|category|' + id})
CALL (category, has_learned) {
  CALL (category) {
    MATCH (category)-[old:EVOKES]->(:Synset)
    DELETE old
  }
  CALL (category, has_learned) {
    UNWIND $hops AS hop
    // Cypher has no loop variable, so each hop leaves its strongest synsets on the category for the next.
    CALL (category, has_learned, hop) {
      CALL (category, hop) {
        WITH category WHERE NOT hop.onward
        MATCH (category)-[seed:SEED]->(source)
        RETURN source, seed.weight AS level
        UNION ALL
        WITH category.frontier AS keys, category.frontier_levels AS levels WHERE hop.onward
        UNWIND range(0, size(keys) - 1) AS at
        MATCH (source:Semgraph {key: keys[at]})
        RETURN source, levels[at] AS level
      }
      WITH source, hop.backward AS backward,
           CASE WHEN hop.backward AND NOT $plain THEN level / source.inflow ELSE level END AS level
      CALL (source, backward, level, has_learned) {
        // The branches below count each edge once; this one adds what its factor makes of the rest.
        WITH source WHERE has_learned
        MATCH (source)<-[side:FROM|TO]-(learned:Factor {library: $library}) WHERE (side:TO) = backward
        MATCH (learned)-[:FROM|TO]->(target) WHERE target <> source
        MATCH (source)-[edge]-(target)
        RETURN target, level * (learned.factor - 1) * CASE WHEN $plain THEN toInteger(NOT edge:GLOSS)
          WHEN (startNode(edge) = source) = backward THEN edge.reverse_weight ELSE edge.weight END AS flow
        UNION ALL
        MATCH (source)-[edge:HYPERNYM|INSTANCE_OF|MEMBER_OF|PART_OF|SUBSTANCE_OF|TOPIC_DOMAIN|REGION_DOMAIN|USAGE_DOMAIN
          |ENTAILS|CAUSES|ALSO_SEE|PERTAINS_TO|PARTICIPLE_OF|ATTRIBUTE|SIMILAR_TO|VERB_GROUP|ANTONYM|DERIVATION]-(target)
        RETURN target, CASE WHEN $plain THEN level
          WHEN (startNode(edge) = source) = backward THEN level * edge.reverse_weight ELSE level * edge.weight END AS flow
        UNION ALL
        WITH source WHERE NOT ($plain OR backward)
        MATCH (source)-[edge:GLOSS]->(target)
        RETURN target, level * edge.weight AS flow
        UNION ALL
        // Nine edges in ten come this way, and the last branch of a union is the cheapest.
        WITH source WHERE backward AND NOT $plain
        MATCH (source)<-[edge:GLOSS]-(target)
        RETURN target, level * edge.weight AS flow
      }
      WITH target, sum(flow) AS level
      // The last hops reach most synsets, and need no order.
      ORDER BY CASE WHEN hop.passes_on > 0 THEN level ELSE 0.0 END DESC
      WHERE level > 0
      WITH collect([target, level]) AS arrived, sqrt(sum(level * level)) AS length
      WITH *, coalesce(arrived[hop.passes_on][1], 0.0) * (1 + 1e-9) AS floor
      WITH *, [each IN arrived[..hop.passes_on] WHERE each[1] > floor] AS strongest
      SET category.frontier = [each IN strongest | each[0].key], category.frontier_levels = [each IN strongest | each[1]]
      RETURN [arrived, hop.weight / length] AS layer
    }
    RETURN collect(layer) AS layers
  }
  REMOVE category.frontier, category.frontier_levels
  WITH layers + [[[(category)-[seed:SEED]->(synset) | [synset, seed.weight]], 1.0]] AS layers
  UNWIND layers AS layer
  WITH layer[0] AS arrived, layer[1] AS scale
  UNWIND arrived AS each
  WITH each[0] AS synset, sum(scale * each[1]) AS level
  ORDER BY level DESC LIMIT $keep + 1
  WITH collect([synset, level]) AS leading
  WITH leading, coalesce(leading[$keep][1], 0.0) * (1 + 1e-9) AS floor
  WITH [each IN leading WHERE each[1] > floor | [each[0], each[1] ^ $power]] AS kept
  WITH kept, sqrt(reduce(total = 0.0, each IN kept | total + each[1] ^ 2)) AS length
  UNWIND kept AS each
  // An aggregation lets go of the lists, which would count against the memory limit once for each row.
  WITH each[0] AS synset, max(each[1] / length) AS weight
  CREATE (category)-[:EVOKES {weight: weight}]->(synset)
}
