"""The Discord side: options in, use case called, card out."""
