"""Taking a command, a button or a form, and answering it."""
