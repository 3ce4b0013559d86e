"""Where the entrants are teams, the sentences that count, pair or rank "players" say "teams".

Sentences that are about teams from the start call a person a "member", and so are left as they are.
"""

import re
from functools import lru_cache

from engine.messages import Message, Series, Text

_COUNTED = (
    r"\{\w+(?::,)?\}|\d+|two|number of|field of|few|many|enough|more|[Mm]ost|unpaired|only|rated|each|per"
)
_ENTRANTS = re.compile(
    rf"(?<![\w{{/])(?:{_COUNTED}|parts|ranks|ring of) players?\b"
    r"|\b[Aa] player(?= (?:on|who|without|above|earns)\b)"
    r"|^Players(?= (?:meet|are|rank|sit|who|in|at)\b|$)"
)
_OF_PEOPLE = re.compile(r"adds \{n\}|imported \{n\}|list (?:has|of) \{n|each line|player's score at")


@lru_cache(maxsize=1024)
def team_template(template: str) -> str:
    if _OF_PEOPLE.search(template):
        return template
    said = _ENTRANTS.sub(lambda at: at[0].replace("player", "team").replace("Player", "Team"), template)
    return template if said == template else re.sub(r"(?<=eam) who\b|(?<=eams) who\b", " that", said)


def for_teams(text: Text) -> Text:
    match text:
        case Message(template, arguments, many):
            given = tuple((name, for_teams(each)) for name, each in arguments)
            return Message(team_template(template), given, team_template(many))
        case Series(joint, items):
            return Series(joint, tuple(map(for_teams, items)))
    return text
