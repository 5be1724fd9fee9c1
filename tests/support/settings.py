"""Each setting's values."""

# The default comes first. A count has too many values to list, so it has its ends.
VALUES = {
    "story": (True, False),
    "story_dice": (6, 0, 12),
    "story_refresh": ("session", "adventure"),
    "statement_bonus": (True, False),
    "fate": (True, False),
    "fate_dice": (3, 0, 12),
    "roll_window": ("own", "anyone", "turn"),
    "neutral_aspect": (False, True),
    "ac_stacks": (False, True),
    "system": ("3.5", "other", "5e"),
    "foe_stats": ("ac", "all", "none"),
    "counter": ("cancel", "opposed"),
    "fumble_limit": ("one", "any"),
    "fate_die": ("level", "d4", "d6", "d8", "d10", "d12", "d20"),
    "ac_lasts": ("battle", "round"),
    "gm_extra_dice": (3, 0, 12),
    "mirror": ("die", "award", "off"),
    "pace": ("live", "post"),
    "party": ("last", "voice", "none"),
    "roster": ("open", "locked"),
    "turns": ("strict", "blocks"),
}
DEFAULTS = {name: values[0] for name, values in VALUES.items()}
# As far from the usual game as a table can be with both kinds of dice on.
UNUSUAL = {name: values[-1] for name, values in VALUES.items()} | {"story": True, "fate": True}
