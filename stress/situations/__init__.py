"""The events that the probes are tried on."""
