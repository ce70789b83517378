// Is Graph Data Science installed?
// Parameters: none
// Columns: installed
SHOW PROCEDURES YIELD name
WHERE name = 'gds.leiden.stream'
RETURN count(*) > 0 AS installed
