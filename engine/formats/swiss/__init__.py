"""The Swiss system. `engine.swiss.format.Swiss` is the way in."""
