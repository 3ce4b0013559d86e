"""Claims in words. What is out of reach may come back if others leave, so it is said of results alone."""

from collections import Counter
from collections.abc import Sequence

from engine.messages import Text, listed, say, sentences, who
from engine.model import Group
from engine.prospects.claims import ANY, Claim, Condition, Goal, Own, Prospects
from engine.prospects.race import open_matches

MOST_SENTENCES = 4


def word(prospects: Prospects, group: Group, entrant: int, undrawn: bool, voidable: bool) -> tuple[Text, ...]:
    """With rounds `undrawn`, no open match is known to be the last. `voidable` results hang on who stays."""
    claims = prospects.claims
    left = Counter(seat for match in open_matches(group) for seat in match.seats)
    goals = list(dict.fromkeys(claim.goal for claim in claims))
    if Claim(Goal("promotion"), True) in claims or Claim(Goal("first"), True) in claims:
        goals = goals[:1]
    if Claim(Goal("safety"), False) in claims:
        goals = [Goal("safety")]
    certain: list[Text] = []
    given: list[Text] = []
    helped: list[Text] = []
    ruled_out: list[Text] = []
    hinges = False
    for goal in goals:
        name, own = _name(goal), [claim for claim in claims if claim.goal == goal]
        secures = {claim.own for claim in own if claim.secured and not claim.conditions}
        denies = {claim.own for claim in own if not claim.secured}
        if ANY in secures:
            certain.append(say("You have secured {goal}.", goal=name))
        elif ANY in denies:
            certain.append(say("Results alone can no longer give you {goal}.", goal=name))
        else:
            given += _secured_by(secures, name)
            ruled_out += _denied_by(denies, name)
        if with_help := [claim for claim in own if claim.conditions]:
            ways = (
                listed(_condition(c, not undrawn and left[c.entrant] == 1) for c in claim.conditions)
                for claim in with_help
            )
            helped.append(_helped(with_help[0].own, name, listed(ways, "or")))
            hinges |= with_help[0].own != ANY
    open_ones = [*given, *helped, *ruled_out][: MOST_SENTENCES - len(certain) - voidable]
    if (given or hinges or ruled_out) and (undrawn or left[entrant] > 1):
        open_ones[0] = sentences(_which(prospects, entrant), open_ones[0])
    if voidable and claims:
        open_ones.append(
            say("This can change if somebody leaves or comes back, as results may then be void.")
        )
    return (*certain, *open_ones)


def _name(goal: Goal) -> Text:
    """The next season is cut from one list, so a season's results give places, and not the moves themselves."""
    names = {
        "cut": say("the top {n}", n=goal.size),
        "final": say("a seat in the final"),
        "first": say("first place"),
        "promotion": say("a promotion place"),
        "safety": say("a place above the relegation zone"),
    }
    return names[goal.kind]


def _which(prospects: Prospects, entrant: int) -> Text:
    if (match := prospects.match) is None:
        return say("In your next match:")
    if len(match.seats) > 2:
        return say("In round {n}:", n=match.round)
    return say("In round {n}, against {who}:", n=match.round, who=who(sum(match.seats) - entrant))


def _secured_by(results: set[Own], goal: Text) -> Sequence[Text]:
    kinds = {own.kind for own in results}
    vps = [own.vp for own in results if own.kind == "vp or more"]
    if vps and not min(vps):
        return [say("Playing your game secures {goal}, whatever the result.", goal=goal)]
    if vps or "game win" in kinds:
        by_vp = [say("Scoring {n} VP secures {goal}.", n=min(vps), goal=goal)] if vps else []
        by_win = [say("A game win secures {goal}.", goal=goal)] if "game win" in kinds else []
        # A game win usually takes 2 VP, and then adds nothing to a sentence about as few.
        return by_vp if vps and min(vps) <= 2 else [*by_win, *by_vp]
    if {"win", "draw"} <= kinds:
        found: list[Text] = [say("A win or a draw secures {goal}.", goal=goal)]
    else:
        found = [say("A draw secures {goal}.", goal=goal)] if "draw" in kinds else []
        if "win" in kinds:
            found.append(say("A win secures {goal}.", goal=goal))
        elif "played win" in kinds:
            found.append(say("A win secures {goal}, unless it is by forfeit.", goal=goal))
    if "played loss" in kinds:
        found.append(say("Even a loss secures {goal}, unless it is by forfeit.", goal=goal))
    return found


def _denied_by(results: set[Own], goal: Text) -> Sequence[Text]:
    kinds = {own.kind for own in results}
    if vps := [own.vp for own in results if own.kind == "vp or less"]:
        if not max(vps):
            return [say("With no VP, results alone cannot give you {goal}.", goal=goal)]
        return [say("With {n} VP or less, results alone cannot give you {goal}.", n=max(vps), goal=goal)]
    if {"draw", "loss"} <= kinds:
        return [say("If you draw or lose, results alone cannot give you {goal}.", goal=goal)]
    found = []
    if "win" in kinds:
        found.append(say("If you win, results alone cannot give you {goal}.", goal=goal))
    if "draw" in kinds:
        found.append(say("If you draw, results alone cannot give you {goal}.", goal=goal))
    if "loss" in kinds:
        found.append(say("If you lose, results alone cannot give you {goal}.", goal=goal))
    elif "played loss" in kinds:
        found.append(say("If you play and lose, results alone cannot give you {goal}.", goal=goal))
    return found


def _helped(own: Own, goal: Text, others: Text) -> Text:
    match own.kind:
        case "win":
            return say("A win secures {goal} if {others}.", goal=goal, others=others)
        case "draw":
            return say("A draw secures {goal} if {others}.", goal=goal, others=others)
        case "loss":
            return say("Even a loss secures {goal} if {others}.", goal=goal, others=others)
        case "game win":
            return say("A game win secures {goal} if {others}.", goal=goal, others=others)
    return say("You secure {goal} if {others}.", goal=goal, others=others)


def _condition(condition: Condition, last: bool) -> Text:
    rival, number = who(condition.entrant), condition.match.round
    match condition.kind, last:
        case "no game win", True:
            return say("{who} gets no game win", who=rival)
        case "no game win", False:
            return say("{who} gets no game win in round {n}", who=rival, n=number)
        case "loss", True:
            return say("{who} loses", who=rival)
        case "loss", False:
            return say("{who} loses in round {n}", who=rival, n=number)
        case _, True:
            return say("{who} does not win", who=rival)
    return say("{who} does not win in round {n}", who=rival, n=number)
