"""A member's own data: finding what they wrote, giving it to them, and erasing it."""
