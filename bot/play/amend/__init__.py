"""Taking things back: undo, erasure and the end of retention."""
