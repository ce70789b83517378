"""Finding documents: by a text, or by another document."""
