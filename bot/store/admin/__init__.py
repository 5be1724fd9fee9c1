"""The host's jobs on the database: backups, checks, migration and shards."""
