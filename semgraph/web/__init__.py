"""The review page and its REST API: thin shells over `Library`. They need the "web" extra."""
