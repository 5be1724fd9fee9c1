"""One table as it stands: its records, read by the rules."""
