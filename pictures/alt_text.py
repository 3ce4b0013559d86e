"""A picture in words, for those who cannot see it."""

from engine.messages import Text, joined, plural, render, say
from pictures.specs import (
    Bracket,
    BracketTie,
    Card,
    Chart,
    Crosstable,
    Diamond,
    DoubleBracket,
    Picture,
    Standings,
    Tables,
)

MAX_ALT_TEXT = 1_024


def alt_text(picture: Picture) -> str:
    """As many whole facts as Discord allows, the most important first."""
    kind, facts = _facts(picture)
    text = (
        render(joined(": ", kind, joined(", ", picture.title, picture.subtitle)))[: MAX_ALT_TEXT // 2] + "."
    )
    for left, fact in zip(range(len(facts), 0, -1), map(render, facts), strict=True):
        if len(f"{text} {fact}.{_more(left - 1)}") > MAX_ALT_TEXT:
            return text + _more(left)
        text += f" {fact}."
    return text


def _more(left: int) -> str:
    return " " + render(say("And {n} more.", n=left)) if left else ""


def _facts(picture: Picture) -> tuple[Text, list[Text]]:
    match picture:
        case Standings(columns=columns):
            zones = {"up": say("going up"), "down": say("going down")}
            return say("Standings"), [
                joined(
                    ", ",
                    f"{r.rank} {r.name}",
                    r.progress or " ".join((*columns[:1], *r.values[:1])),
                    zones.get(r.zone, ""),
                )
                for r in picture.rows
            ]
        case Crosstable():
            rows = enumerate(zip(picture.names, picture.totals, strict=False), picture.first_row)
            return say("Crosstable"), [say("{n} {who}, total {sum}", n=n, who=a, sum=b) for n, (a, b) in rows]
        case Diamond(mine=mine):
            facts: list[Text] = []
            for n, row in enumerate(picture.divisions, 1):
                names = ", ".join(row) if len(row) <= 4 else plural("{n} league", "{n} leagues", len(row))
                facts.append(say("Division {n}: {leagues}", n=n, leagues=names))
                if mine in row:
                    facts.insert(0, say("Your league is {league}, in division {n}", league=mine, n=n))
            return say("Divisions"), facts
        case Tables():
            kind = say("Tables, where each seat preys on the next") if picture.arrows else say("Tables")
            return kind, [joined(": ", table.label, ", ".join(table.names)) for table in picture.tables]
        case Bracket():
            return say("Bracket"), [joined(": ", h, _tie(t)) for h, ties in picture.known() for t in ties]
        case Chart(figures=figures):
            course = say("From {a} to {b}", a=figures[0], b=figures[-1])
            return say("Rating"), [course, say("Between {a} and {b}", a=min(figures), b=max(figures))]
        case DoubleBracket():
            # The reader's own matches first, and the later rounds before the earlier.
            cards = [card for band in picture.bands for card in band.cards if any(s.name for s in card.seats)]
            cards.reverse()
            cards.sort(key=lambda card: not any(seat.marked for seat in card.seats))
            return say("Double elimination"), [joined(": ", card.label, _card(card)) for card in cards]


def _card(card: Card) -> Text:
    a, b = card.seats
    if card.over and not (a.won or b.won):
        return say("{a} and {b} both forfeited", a=a.name, b=b.name)
    return _tie(BracketTie((a.name, b.name), (a.score, b.score), 0 if a.won else 1 if b.won else -1))


def _tie(tie: BracketTie) -> Text:
    if not all(tie.names):
        alone = "".join(tie.names)
        return (
            say("{who} waits for an opponent", who=alone)
            if tie.winner < 0
            else say("{who} goes through", who=alone)
        )
    if tie.winner < 0:
        return say("{a} against {b}", a=tie.names[0], b=tie.names[1])
    won, lost = tie.winner, 1 - tie.winner
    score = f"{tie.scores[won]}–{tie.scores[lost]}" if all(tie.scores) else ""
    return joined(" ", say("{a} beat {b}", a=tie.names[won], b=tie.names[lost]), score)
