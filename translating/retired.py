"""Sentences that the source no longer has, but that logs, notices and reasons of earlier releases hold.

One that can be stored moves here when it is reworded, so that it keeps its translations.
"""

from engine.messages import plural, say

RETIRED = (
    say("You came through {a}, and have a bye: {b} left you no opponent.", a=0, b=0),
    say("You lost {a}; {who} lost {b}.", a=0, b=0, who=0),
    say("You came through {a}; {who} came through {b}.", a=0, b=0, who=0),
    say("You lost {a}, and have a bye: {b} left you no opponent.", a=0, b=0),
    say("Round {a} closes, and round {b} opens {when}.", a=0, b=0, when=0),
    say("Round {n} now opens {when}, and later dates follow.", n=0, when=0),
    say("{who} accepted {when} for round {n}.", n=0, when=0, who=0),
    say("{who} proposed {when} for round {n}.", n=0, when=0, who=0),
    say("Round {n} is now {who}.", n=0, who=0),
    say("{who} reported round {n}: {said}.", n=0, said=0, who=0),
    say("{who} withdrew what they said of round {n}, {players}.", n=0, players=0, who=0),
    say("{who} disputed round {n}, {players}.", n=0, players=0, who=0),
    say("{who} confirmed round {n}: {said}.", n=0, said=0, who=0),
    say("Round {n}, {who}, is disputed.", n=0, who=0),
    say("Staff set round {n}: {said}.", n=0, said=0),
    say("Staff swapped {a} and {b} in the draft of round {n}.", a=0, b=0, n=0),
    say("Round {n}, {who}, is on again.", n=0, who=0),
    say("Round {n} is due, and its draft waits for you: see /round draft.", n=0),
    say("Round {n} stands undisputed: {outcome}.", n=0, outcome=0),
    say("Round {n} cannot close yet: it waits for {who}. See /event panel.", n=0, who=0),
    say("Round {n} closed.", n=0),
    say("{who} is no longer playing. Unless you report a result, you win by forfeit.", who=0),
    say("{who} is no longer playing. Play without them.", who=0),
    say("Round {n} cannot close yet. When it was due, {who} had no result.", n=0, who=0),
    plural("Round {r} opened with {n} match.", "Round {r} opened with {n} matches.", 0, r=0),
    say("Round {n} is drafted.", n=0),
    say("{who} gave notice of being away for round {n}. Staff can extend the match.", n=0, who=0),
    say("{who} gave notice of being away for round {n}.", n=0, who=0),
    say("I will try again {when}.", when=0),
    say("Staff can extend the match."),
    say(
        "Round {n}, {who}, is now due by {when}, so its agreed time is off. Agree on another with /me.",
        n=0,
        when=0,
        who=0,
    ),
    say("A channel of this event was deleted. Nothing is lost. Press Repair to carry on here."),
    say(
        "By the corrected standings the qualifiers would be, in order: {who}. They stay as they are, because "
        "a match that would change has been played. To seat them anew, /round void each round back to it.",
        who=0,
    ),
)
