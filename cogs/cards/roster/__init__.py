"""Characters, NPCs and monsters: their lists, their sheets and importing one."""
