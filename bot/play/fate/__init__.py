"""Fate dice: awarding them, and each way to spend one."""
