"""Files English documents into your own tree of categories, and says why."""
