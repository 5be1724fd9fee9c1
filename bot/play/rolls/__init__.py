"""Rolls, and the dice that are spent on them or awarded."""
