"""What several groups of commands have in common."""
