"""The nine alignments, and the four extremes that can earn a die."""

from typing import Literal

Alignment = Literal["LG", "NG", "CG", "LN", "N", "CN", "LE", "NE", "CE"]

Trigger = Literal["lawful", "chaotic", "good", "evil"]
