"""What waits on whom, and reminding them."""
