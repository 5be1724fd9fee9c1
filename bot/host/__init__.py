"""What whoever hosts the bot deals with: its settings, logs and heartbeat."""
