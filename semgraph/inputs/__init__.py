"""Files as people have them, turned into documents and taxonomies. No database here."""
