"""The Discord side: options in, use case called, card out."""

from bot import moved

moved.install()
