"""Discord's messages and interactions, with no knowledge of any card."""
