"""Who is meant: from a typed name, or from who asks, to a creature at the table."""
