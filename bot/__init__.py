"""Storyfate: the rules, their storage and the use cases, with the entry points."""
