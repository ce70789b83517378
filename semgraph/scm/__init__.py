"""The Sentence Category Map of Shah and Bhattacharyya, and the document vectors that it extends."""
