"""Story Dice."""
