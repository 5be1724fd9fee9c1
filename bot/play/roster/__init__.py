"""Characters, NPCs and monsters, with their sheets and levels."""
