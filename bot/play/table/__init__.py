"""Tables, their GMs, sessions and seats."""
