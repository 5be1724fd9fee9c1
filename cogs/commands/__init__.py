"""One module for each group of commands, with its buttons."""
