"""The reconciler: it makes and removes rooms, roles and scheduled events."""
