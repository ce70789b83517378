// Which communities of documents are there, with a few members of each? Run `semgraph analyze communities` first.
// Parameters: $library
// Columns: community, member, document
MATCH (community:Semgraph) WHERE community.key STARTS WITH $library + '|community|'
CALL (community) {
  MATCH (community)<-[member:IN_COMMUNITY]-(document:Semgraph)
  RETURN member, document ORDER BY document.position LIMIT 5
}
RETURN community, member, document ORDER BY community.number
