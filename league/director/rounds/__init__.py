"""Drawing, opening and closing rounds and stages."""
