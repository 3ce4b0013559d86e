"""The real bot in a simulated server. It needs the `demo` extra."""
