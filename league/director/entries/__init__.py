"""Who is in the event, and with which seed."""
