"""Numbered SQL migrations. A released one is never edited: add the next number instead."""

MIGRATIONS = (
    "0001_initial.sql",
    "0002_nicknames_and_posts.sql",
    "0003_work_in_slices.sql",
    "0004_entry_facts.sql",
    "0005_sheets_actions_and_checks.sql",
    "0006_monsters_turns_and_hit_points.sql",
    "0007_imported_sheets.sql",
    "0008_posts_and_shared_worlds.sql",
    "0009_authors_and_restores.sql",
    "0010_typed_damage.sql",
    "0011_effects.sql",
    "0012_bestiaries.sql",
    "0013_turns_and_orders.sql",
)
