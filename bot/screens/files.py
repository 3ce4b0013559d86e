"""What an import is about to do, and what an export holds."""

from bot.rendering.screen import Button, Screen, action
from bot.screens.pieces import NEVER_MIND, heading
from engine.messages import Text, bold, joined, listed, plural, quoted, say, sentences, some, stock, user, who
from engine.text import isolated
from league.files.archive.model import Summary
from league.files.roster.reader import Roster
from league.views.staff.imports import Sorted

_REMARKS, _NAMED = 6, 5


def _confirm_import(lines: list[Text], title: Text, upload: int) -> Screen:
    lines[0] = sentences(lines[0], say("Nothing has changed yet."))
    return Screen(lines, title, [Button(say("Import"), action("import", upload), "success"), NEVER_MIND])


def _answers(roster: Roster, found: Sorted) -> list[Text]:
    lines: list[Text] = [bold(roster.shown_name)] if roster.shown_name and found.new else []
    for question in roster.answered:
        if whose := [who(entrant) for entrant, each in found.replaced if each == question]:
            lines.append(
                say(
                    "It replaces the answer to “{question}” of {who}.",
                    question=question.label,
                    who=some(whose, _NAMED),
                )
            )
    if public := [quoted(stock(each.label)) for each in roster.answered if each.seen_by == "public"]:
        lines.append(say("Everybody can see the answers to {questions}.", questions=listed(public)))
    lines += [
        plural(
            "{n} on the list has no answer to “{question}”, which is required.",
            "{n} on the list have no answer to “{question}”, which is required.",
            n,
            question=question.label,
        )
        for question, n in found.lacking.items()
    ]
    return [*lines, say("You can import the list all the same.")] if found.lacking else lines


def roster_preview(
    roster: Roster, found: Sorted, queued: int, upload: int, teams: int, incomplete: tuple[str, ...]
) -> Screen:
    notes = roster.team_notes if found.event.teams else roster.notes
    placed = plural(
        "It gives a team to {n} person who has signed up.",
        "It gives a team to {n} people who have signed up.",
        len(found.placed),
    )
    answered = some(list(map(who, found.answers)), _NAMED)
    lines = [
        sentences(
            plural("This adds {n} player.", "This adds {n} players.", len(found.new)),
            say("It gives answers to {who}, who had signed up.", who=answered) if found.answers else "",
            placed if found.placed else "",
        ),
        *_answers(roster, found),
        *notes[: min(roster.remarks, _REMARKS)],
        *notes[roster.remarks :],
        "",
    ]
    shown = [*found.placed, *found.new]
    if incomplete:
        lines.insert(
            1, say("Incomplete, and not drawn until that changes: {teams}.", teams=some(incomplete, 5))
        )
    if queued:
        lines.insert(
            1, plural("{n} of them goes to the waiting list.", "{n} of them go to the waiting list.", queued)
        )
    if teams:
        lines.insert(1, plural("That makes {n} new team.", "That makes {n} new teams.", teams))
    for player in shown[:15]:
        account = (
            user(player.discord_id)
            if player.discord_id
            else ""
            if player in found.placed
            else say("no account")
        )
        team = (isolated(player.team) or say("no team")) if found.event.teams else ""
        captain = say("captain") if player.captain and player.team and found.event.teams else ""
        lines.append(joined(" · ", isolated(player.name), team, captain, player.rating or "", account))
    lines += [say("…and {n} more.", n=len(shown) - 15)] if len(shown) > 15 else []
    if found.known:
        lines += [
            "",
            say("Already in, and left as they are: {who}.", who=some([p.name for p in found.known], 5)),
        ]
    return _confirm_import(lines, heading(found.event, say("Import")), upload)


def archive_preview(saved: Summary, upload: int) -> Screen:
    kind = {
        "live": say("a live event"),
        "finished": say("a finished event"),
        "cancelled": say("a cancelled event"),
    }
    a = plural("{n} player", "{n} players", saved.players)
    a = plural("{n} team", "{n} teams", saved.players) if saved.teams else a
    b = plural("{n} result", "{n} results", saved.results)
    text = say(
        "This creates {name} in this channel: {kind} with {a} and {b}.",
        name=saved.name,
        kind=kind[saved.status],
        a=a,
        b=b,
    )
    roles = say(
        "Its roles are not in the file. Name the judges with /event staff, "
        "and any role that it takes to join with /event sign-up."
    )
    private = say("The copy is private. For a page of its own, set public with /event settings.")
    lines: list[Text] = [text, roles] if saved.had_roles else [text]
    lines += [private] if saved.was_public else []
    return _confirm_import(lines, say("Import"), upload)


def exported(
    files: dict[str, bytes], names: list[str], left_out: list[str], notes: list[Text], *, private: bool
) -> Screen:
    """`names` are those of the files before any zipping."""
    takes = "export.zip" if "export.zip" in files else "event.json"
    lines: list[Text] = [
        say("Here is the event. /event import takes {file}, on this server or another.", file=takes)
    ]
    if "event.json" in left_out:
        lines = [say("This cannot be imported. To keep all of the event, ask whoever hosts me for a backup.")]
    if left_out:
        lines.insert(
            0, say("The event is too large for Discord, so I have left out {files}.", files=listed(left_out))
        )
    if "event.trf" in names:
        lines.append(say("The last lines of event.trf say what FIDE would still need to rate it."))
    if "event.html" in names:
        lines.append(say("event.html is a page to share: it holds only what anybody may see."))
    if private:
        lines.append(say("These files hold private answers, so do not post them as they are."))
    return Screen([*lines, *notes], files=files)
