"""Bringing in a roster, or a whole event. An import is all or nothing."""

from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from engine.errors import Refusal
from engine.model import Result
from engine.registry import FORMATS
from engine.text import ENTRANT, clean, count, who
from league import settings as event_settings
from league.actions import events as event_cases
from league.director import field as membership
from league.director import matches as match_rows
from league.director import opening
from league.files import archive
from league.files.archive import Archive, is_archive, read_archive
from league.files.roster import Listed, Roster, read_roster
from league.scope import Actor, Scope
from league.service import Service, conclude
from league.views import standings
from storage import entrants, events
from storage.entrants import ENTRANTS, MEMBERS, EntrantRow, MemberRow
from storage.events import EVENTS, GROUPS, STAGES, EventRow, GroupRow, StageRow
from storage.matches import MATCHES, ROUNDS, MatchRow, Report, RoundRow


def _read(data: bytes) -> Roster | Archive:
    return read_archive(data) if is_archive(data) else read_roster(data)


async def read(service: Service, data: bytes) -> Roster | Archive:
    return await service.workers.light.run(_read, data)


@dataclass(frozen=True)
class Sorted:
    new: list[Listed]
    known: list[Listed]
    """Already in the event, and left as they are."""


async def sort_roster(scope: Scope, roster: Roster) -> Sorted:
    scope.require_live()
    people = await entrants.of_event(scope.tx, scope.event.id)
    users, names = (
        {row.user_id for row in people if row.user_id},
        {row.name.casefold(): row for row in people},
    )
    found = Sorted([], [])
    for player in roster.players:
        namesake = names.get(player.name.casefold())
        same = namesake is not None and not (player.discord_id and namesake.user_id)
        (found.known if same or player.discord_id in users else found.new).append(player)
    if not found.new:
        raise Refusal(f"Everyone on that list is already in {scope.event.name}.")
    return found


async def import_roster(service: Service, actor: Actor, event_id: int, roster: Roster) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        taken, new = await membership.names_taken(scope), (await sort_roster(scope, roster)).new
        rows = [membership.new_entrant(scope, each.name, each.discord_id, each.rating, taken) for each in new]
        await membership.enter(scope, rows)
        waiting = sum(row.status == "waiting" for row in rows)
        text = f"Staff imported {count(len(rows), 'player')}" + (
            f", {waiting} to the waiting list." if waiting else "."
        )
        scope.log(text)
        return text


async def import_event(service: Service, actor: Actor, saved: Archive) -> str:
    if saved.format not in FORMATS:
        raise Refusal(f"This Roundkeeper has no format “{saved.format}”. Upgrade to import the event.")
    async with service.database.write() as tx:
        running = {
            each.name.casefold()
            for each in await events.of_server(tx, actor.guild_id)
            if each.status == "live"
        }
        free = membership.distinct(saved.name, running, event_cases.MAX_EVENT_NAME)
        name, known = await event_cases.admit_event(tx, actor, free)
        event = EventRow(
            guild_id=actor.guild_id,
            channel_id=actor.channel_id,
            name=name,
            format=saved.format,
            settings=event_settings.changed(saved.format, saved.settings, {}),
            seed=saved.seed,
            organiser_id=actor.user_id,
            staff_role_id=event_cases.own_staff_role(actor, known),
            status=saved.status,
            first_at=saved.first_at,
            breaks=saved.breaks,
        )
        await EVENTS.add(tx, event)
        scope = Scope(tx, event, actor, service.now())
        if event.status == "live" and saved.next_at:
            # A date that passed on the way here must not forfeit the open matches.
            event.next_at = saved.next_at if saved.next_at > scope.now else scope.calendar.deadline(scope.now)
        scope.post("card")
        try:
            await _Unpacking(scope).unpack(saved)
        except (LookupError, ValueError, TypeError, AssertionError) as error:
            raise Refusal(
                "This event.json does not hang together: was it edited? Export it again."
            ) from error
        scope.log(f"Staff imported {name}.")
        scope.stir()
        await conclude(scope)
    return f"Imported {name}, with {count(len(saved.players), 'player')}."


class _Unpacking:
    """Stores an archive under new ids. A reference to nothing raises `LookupError` or `ValueError`."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.ids: dict[int, int] = {}

    async def unpack(self, saved: Archive) -> None:
        scope, event = self.scope, self.scope.event
        await self._players(sorted(saved.players, key=lambda player: player.id))
        for number, season in enumerate(saved.stages, 1):
            event.stage, event.round = number, season.round
            stage = StageRow(
                event_id=event.id,
                number=number,
                name=season.name,
                rounds=season.rounds,
                finished=season.finished,
            )
            await STAGES.add(scope.tx, stage)
            for league in season.groups:
                # Working out the standings shows whether the results fit the format.
                await standings.of_groups(scope, [await self._group(league)])

    async def _players(self, players: list[archive.Player]) -> None:
        accounts = [player.discord_id for player in players if player.discord_id]
        if len(set(accounts)) < len(accounts) or len({player.id for player in players}) < len(players):
            raise ValueError("a player is listed twice")
        if sum(player.status == "active" for player in players) > self.scope.format.most:
            raise Refusal(f"The format takes {self.scope.format.most:,} players at most.")
        rows = [
            EntrantRow(
                event_id=self.scope.event.id,
                user_id=player.discord_id,
                joined_stage=player.joined[0],
                joined_round=player.joined[1],
                checked_in=True,
                **player.model_dump(
                    include={"name", "rating", "lot", "status", "queued", "away", "division"}
                ),
            )
            for player in players
        ]
        await ENTRANTS.add(self.scope.tx, *rows)
        self.ids = {player.id: row.id for player, row in zip(players, rows, strict=True)}
        successors = {player.id: player.replaced_by for player in players}
        for player, row in zip(players, rows, strict=True):
            row.replaced_by = None if player.replaced_by is None else self.ids[player.replaced_by]
            seen, step = {player.id}, player.replaced_by
            while step is not None:
                if step in seen:
                    raise ValueError("substitutes replace each other")
                seen.add(step)
                step = successors[step]
        await ENTRANTS.save(self.scope.tx, *rows)

    async def _group(self, league: archive.League) -> GroupRow:
        scope, event = self.scope, self.scope.event
        numbers, members = (
            [each.number for each in league.rounds],
            {member.player for member in league.members},
        )
        if numbers != sorted(set(numbers)) or len(members) < len(league.members):
            raise ValueError("a round or a member is listed twice")
        group = GroupRow(
            event_id=event.id,
            stage=event.stage,
            round=max(numbers, default=0),
            **league.model_dump(include={"name", "format", "division", "up", "down"}),
        )
        # A round that was voided still waits for staff.
        group.paused = group.round < event.round and not group.division
        await GROUPS.add(scope.tx, group)
        await MEMBERS.add(
            scope.tx,
            *(
                MemberRow(
                    group_id=group.id,
                    entrant_id=self.ids[m.player],
                    adjustment=str(Fraction(m.adjustment)),
                    ended_as=m.ended_as,
                )
                for m in league.members
            ),
        )
        rounds = [
            RoundRow(
                event_id=event.id,
                group_id=group.id,
                number=each.number,
                state="closed" if each.closed_at else "open",
                seed=each.seed,
                report=tuple(map(self._text, each.report)),
                closed_at=each.closed_at,
            )
            for each in league.rounds
        ]
        await ROUNDS.add(scope.tx, *rounds)
        rows: list[MatchRow] = []
        for game in sorted(league.matches, key=lambda game: game.round):
            if not members.issuperset(game.seats) or len(set(game.seats)) < len(game.seats):
                raise ValueError("a seat is not a member's")
            rows.append(
                self._match(group, game, rows[-1].number + 1 if rows and rows[-1].round == game.round else 1)
            )
        await MATCHES.add(scope.tx, *rows)
        for row in rounds:
            if row.state == "open" and event.status == "live":
                own = [match for match in rows if match.round == row.number]
                opening.post_round(scope, group, row, own, set(self.ids.values()))
                for match in own:
                    await membership.ask_for_seat(scope, group, match)
        return group

    def _match(self, group: GroupRow, game: archive.Game, number: int) -> MatchRow:
        scope, size = self.scope, len(game.seats)
        if (game.kind == "game") != (size > 1) or (size > 2 and not scope.format.at_tables):
            raise ValueError("the seats do not fit the kind of match")
        opened = game.round <= group.round
        row = MatchRow(
            event_id=scope.event.id,
            group_id=group.id,
            round=game.round,
            number=number,
            kind=game.kind,
            seats=tuple(self.ids[seat] for seat in game.seats),
            label=game.label,
            choosing=game.choosing,
            state="done"
            if game.result or (opened and game.kind != "game")
            else "open"
            if opened
            else "fixture",
            result=_result(game.result, size) if game.result else None,
            reports=tuple(Report(self.ids[by], _result(outcome, size)) for by, outcome in game.reports),
            disputed_by=None if game.disputed_by is None else self.ids[game.disputed_by],
            agreed_at=game.agreed_at,
            extended=game.extended_to is not None,
            reasons=tuple(map(self._text, game.reasons)),
        )
        if row.state == "open":
            row.opened_at, row.deadline = (
                scope.now,
                game.extended_to or (scope.event.next_at if scope.dated else None),
            )
        if row.reports and not row.result and not row.disputed_by:
            row.confirm_at = scope.now + timedelta(minutes=scope.settings.confirm_minutes)
        match_rows.set_due(scope, row)
        return row

    def _text(self, text: str) -> str:
        """Entrant tokens get their new ids, and no other token survives."""
        pieces = ENTRANT.split(text)
        return "".join(
            who(self.ids[int(piece)]) if index % 2 else clean(f".{piece}.")[1:-1]
            for index, piece in enumerate(pieces)
        )


def _result(outcome: archive.Outcome, seats: int) -> Result:
    if len(outcome.places) != seats or len(outcome.scores) not in (0, seats) or max(outcome.places) > seats:
        raise ValueError("a result does not fit its seats")
    return Result(outcome.places, outcome.scores)
