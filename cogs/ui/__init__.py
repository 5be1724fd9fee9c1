"""Cards, buttons, forms, autocomplete and the one reply path."""
