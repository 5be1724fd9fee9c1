"""A battle's card, its order, and hit points that are changed by hand."""
