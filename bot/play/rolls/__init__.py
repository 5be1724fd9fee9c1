"""Planning an action, rolling it, and keeping what follows from it in step."""
