"""Results as players see them: the outcome first, then the dice, then what is left."""
