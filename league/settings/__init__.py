"""An event's settings: those that every format has, and its format's own."""
