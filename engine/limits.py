"""Sizes past which input is refused."""

MAX_ENTRANTS = 10_000
"""In a Feeder, a Conference or a ladder."""
MAX_FIELD = 1_000
"""In a Swiss, groups, a bracket or a table format."""
MAX_ROUND_ROBIN = 64
MAX_ROUNDS = 200
MAX_NAME = 32
MAX_GAME = 40
"""Characters in its name."""
MAX_RATING = 9_999
MAX_SCORE = 1_000_000
MOST_OFFERS = 3
"""Times that a player can propose at once."""
MAX_GROUPS = 64
MAX_BEST_OF = 99
MAX_TEAM = 16
"""Members, and so boards."""
MAX_AT_A_MATCH = 80
"""Members of all its teams: one post can notify no more."""
MAX_LIVE_EVENTS = 50
"""In one server."""
MAX_QUESTIONS = 5
MAX_LABEL = 45
"""Characters in a question. Discord's forms hold no more of either."""
MAX_ANSWER = 100
MAX_LONG_ANSWER = 10_000
MAX_DESCRIPTION = 1_000
MAX_REASON = 200
MOST_OPTIONS = 25
"""In one of Discord's menus, or among an option's suggestions."""
