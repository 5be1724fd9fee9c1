"""Rolling a member's post, or taking it as a narration."""
