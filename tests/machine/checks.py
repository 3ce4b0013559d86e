"""What has to hold after every step. Each check yields what is wrong."""

import re
from collections import Counter
from datetime import UTC, date, datetime

from bot.rendering.screen import Screen
from bot.screens import staff as staff_screens
from engine.messages import render
from league.views import standings
from league.views.staff import panel as staff
from storage import events
from tests.machine import model
from tests.machine.facts import BRACKETS, ELIMINATING, places
from tests.machine.world import member, words

_LAWFUL = {
    ("draft", "draft"),
    ("fixture", None),
    ("open", "open"),
    ("done", None),
    ("done", "open"),
    ("done", "closed"),
}
HOUR = 3600


async def tables(request):
    """Every group's standings, by its id."""
    async with request.reading() as scope:
        return {
            view.group_id: view
            for stage in await events.stages(scope.tx, request.event_id)
            for view in await standings.of_groups(scope, await scope.groups(stage.number))
        }


def rounds_are_whole(facts):
    seats = Counter(
        (m.group_id, m.round, s) for m in facts.matches.values() if m.kind != "absent" for s in m.seats
    )
    yield from (f"{seat} is seated twice" for seat, times in seats.items() if times > 1)
    placed = {(row.group_id, row.entrant_id) for row in facts.placements.values()}
    for match in facts.matches.values():
        if not all((match.group_id, seat) in placed for seat in match.seats):
            yield f"{match} seats a stranger"
        if (match.state, facts.round_states.get((match.group_id, match.round))) not in _LAWFUL:
            yield f"{match} does not fit its round"
        if match.kind == "game" and bool(match.result) != (match.state == "done"):
            yield f"{match} does not fit its result"
    names = Counter(row.name.casefold() for row in facts.entrants.values())
    yield from (f"two are called {name}" for name, times in names.items() if times > 1)


def standings_follow(facts, views):
    for group in facts.groups.values():
        rows, due = views[group.id].table.rows, model.first_column(facts, group)
        if due is not None and {row.entrant: row.values[0] for row in rows} != due:
            yield f"{group} has {rows}, and should have {due}"
        if group.format in BRACKETS:
            stored = {match.key: match for match in facts.of_group(group)}
            for key, players in model.bracket(facts, group)[0].items():
                match = stored.get(key)
                seated = (
                    {facts.holder(s, group) for s in match.seats}
                    if match and match.kind != "absent"
                    else set()
                )
                awaited = facts.at_once and facts.live and not facts.event.wait and group.phase == "playing"
                if seated != players and (match or (awaited and not group.wait)):
                    yield f"{key} belongs to {players}, not {match}"
    for entrant in facts.entrants.values():
        ranked = [
            view for view in views.values() if any(row.entrant == entrant.id for row in view.table.rows)
        ]
        if ranked and (ranked[-1].stage == facts.event.stage or not ranked[-1].event.seasons):
            marked = next(e.disqualified for e in ranked[-1].group.entrants if e.id == entrant.id)
            if marked != (entrant.status == "disqualified") and not entrant.replaced_by:
                yield f"the standings are wrong about {entrant}"


def qualifiers_follow(facts, views, world):
    for group in facts.current:
        if group.stage > 1 and not group.division and facts.live:
            earlier = (view.table.rows for view in views.values() if view.stage == group.stage - 1)
            seeds, must, may = model.qualifiers(
                facts, group, [[row.entrant for row in rows] for rows in earlier]
            )
            over = [match for match in facts.of_group(group) if match.result or match.reports]
            # A walkover stands like a game once its absentee is back.
            begun = any(
                not m.walkover or all(facts.holder(s, group) in facts.active for s in m.seats) for m in over
            )
            told = world.connection.execute("SELECT 1 FROM posts WHERE kind = 'qualifiers'").fetchone()
            if not must <= seeds <= may and not (begun and told):
                yield f"the cut has {seeds}, and should have {must}, from {may}"


def walkovers_follow(facts, now):
    for match in facts.games if facts.live else ():
        unclosed = facts.round_states.get((match.group_id, match.round)) == "open" and not facts.at_once
        group = facts.groups[match.group_id]
        unclosed &= group.format not in ELIMINATING or group.round <= match.round
        if match.walkover and unclosed and any(not n and s in facts.active for s, n in places(match).items()):
            yield f"the absentee of {match} is back"
        ahead = match.agreed_at and match.agreed_at > now and not match.reports
        if facts.dated and match.state == "open" and ahead and match.agreed_at + HOUR > match.deadline:
            yield f"{match} is agreed for too late"


def no_shows_are_dealt_with(before, facts, now, *, by_time):
    """`by_time` says that nobody acted in this step."""
    for match in facts.games if facts.live else ():
        if match.show_up_at and (match.show_up_at <= now or match.result or facts.dated or match.reports):
            yield f"{match} still waits for somebody to show up"
        old = before.matches.get(match.id)
        judged = by_time and old and old.show_up_at and old.seats == match.seats and match.result
        due = judged and old.show_up_at <= now and {seat: int(seat in old.here) for seat in match.seats}
        if judged and before.active.issuperset(match.seats) and places(match) != due:
            yield f"{old} became {match}"


def groups_keep_in_step(facts):
    own = [group for group in facts.current if not group.division]
    if len({(group.round, group.phase == "void") for group in own}) > 1:
        yield f"the groups are in different rounds: {own}"


def changes_are_announced(before, facts, told):
    """`told` are those whom a post of this step has notified, and whoever took the step."""
    for match in facts.open if facts.live and before.live else ():
        old, here = before.matches.get(match.id), set(match.seats) & facts.active
        new = not old or old.state != "open" or set(old.seats) != set(match.seats)
        new = new and not (old and old.state == "done" and not old.walkover and old.seats == match.seats)
        unarranged = old and old.agreed_at and not match.agreed_at
        missing = old and not match.reports and len(here) > 0 and here != set(match.seats) & before.active
        away = {seat for seat in here if [facts.event.stage, match.round] in facts.entrants[seat].away}
        if (new or unarranged or missing) and (untold := (here & before.active) - told - away):
            yield f"{untold} did not hear of {match}, which was {old}"


def draws_take_the_present_field(before, facts):
    for match in facts.games:
        fresh = match.id not in before.matches and facts.groups[match.group_id].format in (
            "swiss",
            "feeder",
            "pods",
            "vtes",
        )
        if fresh and not facts.active.issuperset(match.seats):
            yield f"{match} was drawn for somebody who had gone"


def holidays_are_kept(before, facts, now):
    today = datetime.fromtimestamp(now, UTC).date()
    resting = any(date.fromisoformat(a) <= today <= date.fromisoformat(b) for a, b in facts.event.breaks)
    if resting and facts.dated and not before.event.request:
        for key, state in facts.round_states.items():
            if state != before.round_states.get(key) and not (state == "open" and key in before.round_states):
                yield f"round {key} became {state} in a holiday"


def _numbers(pattern, text):
    return [int(each) for found in re.findall(pattern, text) for each in re.findall(r"\d+", found)]


def notices_are_true(facts, world, now):
    for shown in world.channel.values() if facts.live else ():
        if shown.post.kind not in ("notice", "news") or "Staff undid" in shown.text:
            continue
        text, match = shown.text, facts.matches.get(shown.post.subject)
        if match and not match.result:
            for entrant in _numbers(r"⟦\d+⟧ (?:is|are) no longer playing", text):
                if entrant in facts.active:
                    yield f"“{text}” is not so"
            for entrant in _numbers(r"⟦\d+⟧ will be away", text):
                if [facts.event.stage, match.round] not in facts.entrants[entrant].away:
                    yield f"“{text}” is not so"
            times = {
                "accepted": [match.agreed_at],
                "now has until": [match.deadline, match.timer_at, match.show_up_at],
            }
            for lead, stored in times.items():
                if any(at > now and at not in stored for at in _numbers(lead + r" ⟦t:\d+", text)):
                    yield f"“{text}” is not so"
        for at in _numbers(r"(?<=\d) (?:opens|closes) ⟦t:\d+", text):
            if at > now and at != facts.event.next_at:
                yield f"“{text}” is not so"


def channel_is_quiet(facts, world, now):
    for match in facts.games if facts.live else ():
        if not match.result and match.proposed_at and match.proposed_at <= now:
            yield f"{match} has a time on offer that has passed"
    shown = [each.post for each in world.channel.values() if "withdrew" not in each.text]
    live = Counter(post.subject for post in shown if post.kind in ("report", "proposal", "choice", "news"))
    for match_id, count in live.items():
        match = facts.matches.get(match_id)
        if count > 1 or not match or match.result or not facts.live:
            yield f"{match} has {count} live posts"
    for match in facts.games if facts.live else ():
        if not match.result and (match.reports or match.choosing) and not live[match.id]:
            yield f"{match} waits for an answer, and no post asks for it"
    rounds = Counter((post.subject, post.channel_id) for post in shown if post.kind == "round")
    yield from (f"round {key} has {count} posts" for key, count in rounds.items() if count > 1)
    lines = Counter(post.subject for post in shown if post.kind == "result")
    for match_id, count in lines.items():
        if count > facts.settings["results_feed"] or not facts.matches[match_id].result:
            yield f"{facts.matches[match_id]} has {count} lines in the feed"
    for post in shown:
        if post.kind == "reminder" and any(facts.matches[key].result for key in post.covers):
            yield f"a reminder is left for a match that is settled: {post.text}"


def _costs_a_life(facts, match, entrant):
    group = facts.groups[match.group_id]
    return match.result and any(
        facts.holder(s, group) == entrant and n != 1 for s, n in places(match).items()
    )


def _state_is_true(facts, entrant, said):
    """Whether the first line of /me fits the facts."""
    if not facts.live:
        return "is finished" in said or "is cancelled" in said
    if entrant not in facts.active:
        return not re.search("You are (playing|through|waiting for)|your answer|your turn", said)
    own = [m for g in facts.current for m in facts.of_group(g) if entrant in m.seats and m.kind != "absent"]
    playing = re.search("You are playing|your answer|your turn|seats to be|settle your|confirm your", said)
    early = any(m.state == "fixture" and (m.reports or m.proposed_at) for m in own) and "playing" not in said
    if bool(playing) != any(match.state == "open" for match in own) and not (playing and early):
        return False
    if "is forfeited, unless" in said:
        return any(m.walkover and facts.round_states[m.group_id, m.round] == "open" for m in own)
    stage = next((row for row in facts.stages.values() if row.number == facts.event.stage), None)
    if any(n > stage.rounds for n in _numbers(r"waiting for round \d+", said)):
        return False
    if any(at != facts.event.next_at for at in _numbers(r"It opens ⟦t:\d+", said)):
        return False
    out = re.search("You are out|You finished|You won", said)
    if playing or not any(group.format in ELIMINATING for group in facts.current):
        return not out
    if not own or own[-1].kind == "bye" or not own[-1].result or own[-1].round == stage.rounds:
        return True
    group = facts.groups[own[-1].group_id]
    lost = [match for match in facts.of_group(group) if _costs_a_life(facts, match, entrant)]
    lost_since = any(m.round > own[-1].round for m in lost)
    if lost_since and "You lost" in said:
        return False
    if places(own[-1])[entrant] == 1 and not lost_since:
        seeds = [facts.holder(row.entrant_id, group) for row in facts.placed(group)]
        level = [facts.holder(seat, group) for seat, place in places(own[-1]).items() if place == 1]
        if min(level, key=seeds.index) != entrant:
            return bool(out)
        return "through" in said
    if group.format == "double-elimination":
        # A substitute may have played on in their place.
        held = [
            (m.round, place)
            for m in facts.of_group(group)
            if m.result and m.kind == "game"
            for seat, place in places(m).items()
            if facts.holder(seat, group) == entrant
        ]
        if len(lost) < 2 and max(held)[0] > own[-1].round and max(held)[1] == 1:
            return "through" in said or "You won" in said
        return bool(out) == (len(lost) > 1 or not any(places(own[-1]).values())) != ("play on" in said)
    return bool(out) or ("third place" in said and facts.settings["third_place"])


def trophies_are_earned(facts, world):
    for shown in world.channel.values():
        if shown.post.kind == "finish" and "withdrew" not in shown.text:
            groups = [group for group in facts.groups.values() if group.stage == shown.post.subject]
            crowned = set(
                _numbers(r"⟦\d+⟧", "".join(line for line in shown.text.splitlines() if "🏆" in line))
            )
            final = facts.event.status == "finished" and shown.post.subject == facts.event.stage
            if shown.post.subject < facts.event.stage and groups[0].division:
                continue
            final = final and len(groups) == 1
            worthy = [model.may_win(facts, group) if final or group.division else set() for group in groups]
            if not crowned <= set().union(*worthy) or len(crowned) < sum(
                bool(w) and model.must_crown(facts, g) for g, w in zip(groups, worthy, strict=True)
            ):
                yield f"“{shown.text}” should crown from {worthy}"


def _lasting(text):
    """A holiday that is over stays on the card until its next edit."""
    return "" if "withdrew" in text else re.sub(r"\nHoliday: .*", "", text)


async def posts_are_current(world, most, dice):
    """A post stays wrong until it is edited, so a sample at each step finds it."""
    derived = [key for key, each in world.channel.items() if not each.post.text]
    ids = dice.sample(derived, min(most, len(derived)))
    for post, screen in await world.posts(f"id IN ({','.join(map(str, ids))})"):
        if screen and _lasting(words(screen)) != _lasting(world.channel[post.id].text):
            yield f"a post still says “{world.channel[post.id].text}”, and not “{words(screen)}”"


async def me_is_true(facts, world, entrant):
    """Returns the screen too."""
    screen = await world.look(member(facts.users[entrant]), "me", 0)
    text, own, wrong = words(screen), [m for m in facts.open if entrant in m.seats and facts.live], []
    if not all(f"⟦{seat}⟧" in text for match in own for seat in match.seats):
        wrong.append(f"/me does not show {own}: {text}")
    if any(at not in [m.agreed_at for m in facts.games] for at in _numbers(r"You play ⟦t:\d+", text)):
        wrong.append(f"/me has another time: {text}")
    if facts.live and any(
        each in facts.active for each in _numbers(r"⟦\d+⟧ (?:is|are) no longer playing", text)
    ):
        wrong.append(f"/me has somebody gone: {text}")
    if isinstance(screen, Screen) and not _state_is_true(facts, entrant, render(screen.lines[0])):
        wrong.append(f"/me is wrong about {facts.entrants[entrant]}: {text}")
    return screen, wrong


async def panel(world):
    return staff_screens.panel(await world.request().read(staff.panel), set(), {10})


async def event_moves(facts, world, now):
    """Something is due or awaited, or else staff has been told and the panel says what to press."""
    event = facts.event
    resting = any(date.fromisoformat(a) <= world.now.date() <= date.fromisoformat(b) for a, b in event.breaks)
    if (
        not facts.live
        or (event.next_at and event.next_at > now and not event.wait)
        or (resting and facts.dated)
    ):
        return
    by_hand = (
        not event.stage or facts.settings["pace"] == "staff" or (event.checking_in and not event.next_at)
    )
    between = not facts.dated and all(group.phase == "finished" for group in facts.current)
    if not event.wait and (by_hand or between or (facts.open and not facts.dated)):
        return
    screen = await panel(world)
    if "Nothing needs your attention" in words(screen) and not any(
        m.deadline and m.deadline > now for m in facts.open
    ):
        yield f"the event stands still, and the panel is silent: {event}"
    if not {button.id.split(":")[1] for button in screen.buttons} & {"next", "draft"}:
        yield "the panel has no button to move on"
    waits = any(group.wait in ("results", "dead-end") for group in facts.current) or event.wait == "no-draw"
    if waits and not any(
        shown.screen.calls_staff or "Staff undid" in shown.text for shown in world.channel.values()
    ):
        yield f"staff has not been told: {facts.current}"
