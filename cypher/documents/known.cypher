// What is stored under these ids, to compare with new input.
// Parameters: $library, $ids
// Columns: id, hash, file, fields, min_confidence, multi_label, under, confirmed, rejected, brought_by
UNWIND $ids AS id
MATCH (document:Semgraph {key: $library + '|document|' + id})
RETURN id, document.hash AS hash, document.file AS file, document.fields AS fields,
       document.min_confidence AS min_confidence, document.multi_label AS multi_label, document.under AS under,
       document.confirmed AS confirmed, document.rejected AS rejected, document.brought_by AS brought_by
