"""Battles, turns, hit points and saved attacks."""
