"""Work that is done in other processes."""
