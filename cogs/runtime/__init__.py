"""The running bot: its client, process, network and timed jobs."""
