"""A stand-in for Discord on loopback, with its rate limits."""
