"""Pictures and the printable PDF."""
