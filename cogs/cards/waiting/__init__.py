"""What waits on whom, and telling them so."""
