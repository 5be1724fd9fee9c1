"""Storyfate: the rules, their storage and the use cases, with the entry points."""

from bot import moved

moved.install()
