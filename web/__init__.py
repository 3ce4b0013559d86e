"""Public events as web pages and JSON. It only reads."""
