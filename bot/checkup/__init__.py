"""`roundkeeper doctor --live`: trying the bot on Discord, and saying what to mend."""
