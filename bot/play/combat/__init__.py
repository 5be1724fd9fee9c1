"""Battles, attacks, armor and healing."""
