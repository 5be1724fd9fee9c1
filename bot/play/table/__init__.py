"""Who is at a table: GMs, sessions, seats, characters and NPCs."""
