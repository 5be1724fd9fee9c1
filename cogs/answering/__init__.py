"""Every interaction's path: admit it, run it, ask if need be, and reply."""
