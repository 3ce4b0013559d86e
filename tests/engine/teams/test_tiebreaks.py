"""Match points, game points and the tie-breaks of teams, against gacrux."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from gacrux.tiebreak import tiebreak

from engine.formats.elimination.knockout import Knockout
from engine.formats.elimination.settings import KnockoutSettings
from engine.formats.round_robin.format import RoundRobin
from engine.formats.round_robin.settings import RoundRobinSettings
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import SwissSettings
from engine.model import DrawRequest, Entrant, Group, Match, Result
from tests.engine.formats.duel_play import DRAW, LOSS, WIN

FORFEITS = [Result((1, 0)), Result((0, 1)), Result((0, 0))]
POINTS = {"win_points": 2, "draw_points": 1}
SCORE_SYSTEM = {
    "game": {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0), "P": "D"},
    "match": {"W": Decimal(2), "D": Decimal(1), "L": Decimal(0), "Z": Decimal(0), "P": "D"}
    | {"PG": "D*", "FG": "W*", "HG": "D*", "ZG": "Z*"},
}


def some_games(dice, boards):
    if dice.random() < 0.08:
        return [dice.choice(FORFEITS)] * boards
    return [dice.choice([WIN, DRAW, LOSS] * 4 + FORFEITS) for _ in range(boards)]


def letters(result):
    return ["Z" if not p else "D" if result.places == (1, 1) else "WL"[p - 1] for p in result.places]


def for_gacrux(teams, boards, rounds, played, kind):
    """`played` has each match with the results of its boards. gacrux adds those up itself."""
    matches, games = [], []
    for match, results in played:
        if match.kind != "game":
            letter = {"bye": "P", "half-bye": "D", "absent": "Z"}[match.kind]
            white = {"cid": match.seats[0], "result": letter}
            matches.append({"round": match.round, "played": match.kind == "bye", "white": white, "games": []})
            continue
        own = []
        for board, result in enumerate(results, 1):
            sides = [
                {"cid": 100 * t + board, "result": r}
                for t, r in zip(match.seats, letters(result), strict=True)
            ]
            white, black = sides if board % 2 else sides[::-1]
            own.append(
                {
                    "id": len(games) + len(own) + 1,
                    "round": match.round,
                    "board": board,
                    "played": result.played,
                    "white": white,
                    "black": black,
                }
            )
        games += own
        white, black = (
            {"cid": t, "result": r} for t, r in zip(match.seats, letters(match.result), strict=True)
        )
        matches.append(
            {
                "round": match.round,
                "played": match.result.played,
                "white": white,
                "black": black,
                "games": [game["id"] for game in own],
            }
        )
    return {
        "teamTournament": True,
        "teamSize": boards,
        "numRounds": rounds,
        "tournamentType": kind,
        "scoreSystem": SCORE_SYSTEM,
        "competitors": [
            {
                "cid": t,
                "teamId": t,
                "cplayers": [{"cid": 100 * t + n, "teamId": t} for n in range(1, boards + 1)],
            }
            for t in range(1, teams + 1)
        ],
        "matchList": matches,
        "gameList": games,
    }


def by_gacrux(event, codes):
    swiss = event["tournamentType"] == "Swiss"
    params = {"tiebreak": list(codes), "swiss": swiss, "pre_determined": not swiss, "check": False}
    found = tiebreak(event, event["numRounds"], params).compute_tiebreaks(event, params)["competitors"]
    return {each["cid"]: each for each in found}


def settled(rules, number, pairings, dice):
    for pairing in pairings:
        games = some_games(dice, rules.boards) if pairing.kind == "game" else None
        yield Match(number, pairing.seats, pairing.kind, games and rules.scoring.from_games(games)), games


def swiss(seed, **settings):
    dice, played = Random(seed), []
    teams, rounds = 7 + seed % 12, 3 + seed % 3
    rules = Swiss(SwissSettings(boards=dice.choice([2, 3, 4, 8]), **POINTS, **settings))
    group = Group("swiss", tuple(Entrant(n, 2000 - n) for n in range(1, teams + 1)), rounds=rounds)
    for number in range(1, rounds + 1):
        away = frozenset(n for n in range(1, teams + 1) if dice.random() < 0.06)
        played += settled(
            rules, number, rules.draw(group, DrawRequest(number, seed, away, rematches=True)).pairings, dice
        )
        group = replace(group, matches=tuple(match for match, _ in played), round=number)
    return rules, group, for_gacrux(teams, rules.boards, rounds, played, "Swiss")


def round_robin(seed):
    dice, teams = Random(seed), 4 + seed % 7
    rules = RoundRobin(
        RoundRobinSettings(boards=dice.choice([2, 3, 4, 8]), tiebreaks="game points, team sonneborn berger")
    )
    fixtures = rules.lay_out(range(1, teams + 1), seed).groups[0].fixtures
    played = [
        each
        for number, pairings in enumerate(fixtures, 1)
        for each in settled(rules, number, [p for p in pairings if p.kind == "game"], dice)
    ]
    entrants = tuple(map(Entrant, range(1, teams + 1)))
    group = Group("round-robin", entrants, tuple(match for match, _ in played), len(fixtures), len(fixtures))
    return rules, group, for_gacrux(teams, rules.boards, len(fixtures), played, "Round robin")


def figures(found):
    return {team: tuple(map(Fraction, each["tiebreakScore"])) for team, each in found.items()}


def test_a_swiss_has_the_figures_of_gacrux():
    for seed in range(120):
        rules, group, event = swiss(
            seed, tiebreaks="game-points, team-sonneborn-berger, buchholz, sonneborn-berger"
        )
        ours = {row.entrant: row.values for row in rules.standings(group).rows}
        assert ours == figures(by_gacrux(event, ["MPTS", "GPTS", "EMGSB", "BH", "EMMSB"])), seed


def test_a_swiss_ranks_as_gacrux_does_by_default():
    for seed in range(120):
        rules, group, event = swiss(seed)
        ours = {row.entrant: row.values for row in rules.standings(group).rows}
        ranks = {team: 1 + sum(other > own for other in ours.values()) for team, own in ours.items()}
        theirs = by_gacrux(event, ["MPTS", "GPTS", "EMGSB", "DE"])
        assert ranks == {team: each["rank"] for team, each in theirs.items()}, seed


def test_a_round_robin_has_the_figures_of_gacrux():
    for seed in range(120):
        rules, group, event = round_robin(seed)
        ours = {row.entrant: row.values for row in rules.standings(group).rows}
        assert ours == figures(by_gacrux(event, ["MPTS", "GPTS", "EMGSB/P"])), seed


@pytest.mark.parametrize("play", [swiss, round_robin])
def test_each_explanation_adds_up_to_its_figure(play):
    for seed in range(12):
        rules, group, _ = play(seed)
        table = rules.standings(group)
        for row in table.rows:
            workings = rules.explain(group, table, row.entrant).workings
            assert tuple(sum(term.value for term in each.terms) for each in workings) == row.values


@pytest.mark.parametrize("boards", [2, 4, 6])
def test_a_level_match_in_a_bracket_goes_as_by_board_count_and_top_boards_in_gacrux(boards):
    scoring, parted = Knockout(KnockoutSettings(boards=boards)).scoring, 0
    for games in product([WIN, DRAW, LOSS], repeat=boards):
        if games.count(WIN) == games.count(LOSS):
            event = for_gacrux(2, boards, 1, [(Match(1, (1, 2), result=DRAW), games)], "Round robin")
            ranks = tuple(each["rank"] for each in by_gacrux(event, ["GPTS", "BC", "TBR"]).values())
            ours = scoring.from_games(games)
            assert ranks == (ours.places if ours else (1, 1)), games
            parted += bool(ours)
    assert parted == {2: 2, 4: 18, 6: 140}[boards]


@pytest.mark.parametrize(
    ("play_off", "places"),
    [(None, None), (WIN, (1, 2)), (Result((0, 1)), (2, 1)), (Result((0, 0)), (0, 0))],
)
def test_a_play_off_decides_the_match_and_adds_no_game_point(play_off, places):
    scoring = Knockout(KnockoutSettings(boards=2, level_match="play-off")).scoring
    assert scoring.from_games([LOSS, WIN], play_off) == (places and Result(places, (1, 1)))
