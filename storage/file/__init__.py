"""Care of the database as a file: locking, migrating, copying and dividing it."""
