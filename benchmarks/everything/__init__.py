"""What every command, control, keystroke and right-click costs the event loop."""
