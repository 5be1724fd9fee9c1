"""Playing by buttons, from a private panel."""
