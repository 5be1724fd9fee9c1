"""A table's data on its way out and in. docs/export-format.md describes the files."""
