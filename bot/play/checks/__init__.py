"""Checks that a GM calls (D7)."""
