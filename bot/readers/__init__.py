"""Text from outside, turned into values."""
