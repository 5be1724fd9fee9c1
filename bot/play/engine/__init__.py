"""What runs a use case: who asks, the turn it works in, and its commit."""
