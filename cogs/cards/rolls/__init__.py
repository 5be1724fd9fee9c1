"""The cards of rolls, called checks and Story rolls, and the replies to a spend."""
