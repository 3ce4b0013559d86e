"""`/team`: one team, all of them, and the forms and menus that change one."""

from bot.rendering.screen import Button, Field, Menu, Modal, Screen, action, paged
from bot.screens.pieces import NEVER_MIND, heading, me_button
from engine.errors import Refusal
from engine.limits import MAX_NAME, MOST_OPTIONS
from engine.messages import Text, bold, joined, plural, say, sentences, some, who, with_colon
from league.views.teams import Forming, Invitation, Listed, Person, TeamsView, TeamView

_NAMES_SHOWN = 60
_STATES = {
    "waiting": say("on the waiting list"),
    "forming": say("not playing"),
    "left": say("no longer playing"),
    "dropped": say("dropped"),
    "disqualified": say("disqualified"),
    "replaced": say("replaced"),
}


def answer_buttons(event_id: int, invitation_id: int) -> list[Button]:
    return [
        Button(say("Accept"), action("invitation", event_id, invitation_id, 1), "success"),
        Button(say("Decline"), action("invitation", event_id, invitation_id, 0)),
    ]


def form_button(event_id: int) -> Button:
    return Button(say("Form teams"), action("form-teams", event_id, 0))


def _back(event_id: int, team_id: int = 0) -> Button:
    return Button(say("Back"), action("team", event_id, team_id))


def invitation(event_id: int, view: Invitation) -> Screen:
    back = Button(say("Take it back"), action("invitation", event_id, view.id, 0), "danger")
    return Screen(
        [view.text], buttons=[*(answer_buttons(event_id, view.id) if view.to_answer else [back]), NEVER_MIND]
    )


def _invitations(event_id: int, rows: list[Invitation]) -> Menu | None:
    options = [(each.text, str(each.id)) for each in sorted(rows, key=lambda each: not each.to_answer)]
    return (
        Menu(action("invitations", event_id), say("Answer, or take back"), options[:MOST_OPTIONS])
        if rows
        else None
    )


def _member(view: TeamView, place: int, person: Person) -> Text:
    away = plural(
        "away for round {which}", "away for rounds {which}", len(person.away), which=some(person.away, 5)
    )
    return joined(
        " · ",
        joined(" ", f"{place}.", who(person.id)),
        person.rating or "",
        say("captain") if person.captain else "",
        say("substitute") if place > view.places else "",
        away if person.away else "",
    )


def _advice(view: TeamView) -> list[Text]:
    lines: list[Text] = []
    if view.locked and view.event.live:
        lines.append(say("The roster is locked: only staff can change it."))
    if view.may_run and view.has_room:
        lines.append(say("Invite somebody with /team and its option invite. They can also ask, with /join."))
    if view.may_bring_stand_in:
        lines.append(
            say("For one round, name a stand-in with /team and its options stand_in and instead_of.")
        )
    return lines


def _buttons(view: TeamView) -> list[Button]:
    target, several = (view.event.id, view.id), bool(view.roster[1:])
    playing = view.status in ("active", "waiting", "forming")
    offered = (
        (view.may_ask, Button(say("Ask to join"), action("ask", *target), "success")),
        (view.may_run and several, Button(say("Line-up"), action("line-up-form", *target))),
        (view.may_run, Button(say("Rename"), action("team-name-form", *target))),
        (view.may_run and several, Button(say("Hand over"), action("captain", *target))),
        (
            view.may_remove and view.roster[view.own :],
            Button(say("Remove"), action("remove-member", *target)),
        ),
        (
            view.may_run and view.status == "active" and view.event.has_rounds,
            Button(say("Team away"), action("away-form", *target)),
        ),
        (view.may_run and playing, Button(say("Withdraw the team"), action("withdraw-team", *target))),
        (view.own and view.event.live, Button(say("Leave"), action("leave", view.event.id))),
        (view.own, me_button(view.event.id)),
    )
    return [
        *(button for shown, button in offered if shown),
        Button(say("All teams"), action("teams", view.event.id, 0)),
    ]


def team(view: TeamView | TeamsView) -> Screen:
    if isinstance(view, TeamsView):
        return every(view, 0)
    state = _STATES.get(view.status, "") if view.event.live or view.status != "forming" else ""
    lines = [
        sentences(view.size.in_words, say("This one is {state}.", state=state) if state else ""),
        *filter(None, [view.warning and bold(view.warning)]),
        "",
        *(_member(view, place, person) for place, person in enumerate(view.roster, 1)),
    ]
    if view.away:
        away = plural(
            "It is away for round {which}.",
            "It is away for rounds {which}.",
            len(view.away),
            which=some(view.away),
        )
        lines.append(away)
    lines += ["", *(each.text for each in view.invitations[:10])] if view.invitations else []
    lines += ["", *advice] if (advice := _advice(view)) else []
    if view.played:
        lines += ["", bold(say("Who played"))]
        lines += [
            joined("\n", joined(": ", each.name, each.said), joined(", ", *map(who, each.line_up)))
            for each in view.played[: _NAMES_SHOWN // (view.places + 2)]
        ]
    menu = _invitations(view.event.id, view.invitations) if view.may_run else None
    return Screen(lines, heading(view.event, who(view.id)), _buttons(view), menu)


def _listed(view: TeamsView, team: Listed) -> Text:
    return joined(
        " · ",
        joined(" ", who(team.id), say("(yours)") if team.id == view.own else ""),
        plural("{n} member", "{n} members", team.members),
        _STATES.get(team.status, ""),
        say("has room") if team.has_room and view.event.live else "",
    )


def every(view: TeamsView, page: int) -> Screen:
    event = view.event
    # Whoever is looking for a team sees those with room first.
    teams = sorted(view.teams, key=lambda each: view.may_join and not each.has_room)
    screen = paged(
        heading(event, say("Teams")), [_listed(view, each) for each in teams], page, "teams", event.id
    )
    shown = [each for each in teams if _listed(view, each) in screen.lines]
    alone = say("Without a team: {who}.", who=some(list(map(who, view.without_team))))
    screen.lines = [
        *(each.text for each in view.invitations[:5]),
        view.size.in_words,
        "",
        *(screen.lines or [say("There is no team yet.")]),
    ]
    screen.lines += ["", alone] if view.without_team else []
    if waiting := [each for each in view.invitations if each.to_answer][:1]:
        screen.buttons[:0] = answer_buttons(event.id, waiting[0].id)
    elif view.invitations:
        screen.buttons[:0] = [
            Button(say("Take it back"), action("invitations", event.id, view.invitations[0].id))
        ]
    screen.buttons += (
        [Button(say("Found a team"), action("found-form", event.id), "primary")] if view.may_found else []
    )
    screen.buttons += [form_button(event.id)] if view.may_form else []
    options = [(who(each.id), str(each.id)) for each in shown]
    ask = say("See a team, or ask to join it") if view.may_join else say("See a team")
    screen.menu = Menu(action("team", event.id), ask, options) if options else None
    return screen


def _name_box(text: Text = "") -> Field:
    return Field("name", say("Name of the team"), say("Up to {n} characters", n=MAX_NAME), text)


def found_form(event_id: int) -> Modal:
    return Modal(action("found", event_id), say("Found a team"), [_name_box()])


def name_form(view: TeamView) -> Modal:
    return Modal(
        action("team-name", view.event.id, view.id), say("Rename the team"), [_name_box(who(view.id))]
    )


def line_up_form(view: TeamView) -> Modal:
    hint = plural(
        "The first {n} plays. Change the numbers.", "The first {n} play. Change the numbers.", view.places
    )
    lines = joined("\n", *(joined(" ", f"{n}.", who(person.id)) for n, person in enumerate(view.roster, 1)))
    box = Field("line-up", say("Line-up"), hint, lines, long=True)
    return Modal(action("line-up", view.event.id, view.id), who(view.id), [box])


def choose_member(view: TeamView, name: str, ask: Text, *, captain_too: bool) -> Screen:
    options = [(who(each.id), str(each.id)) for each in view.roster if captain_too or not each.captain]
    if not options:
        raise Refusal("{team} has nobody to choose.", team=who(view.id))
    menu = Menu(action(name, view.event.id, view.id), say("Choose a member"), options)
    return Screen([ask], buttons=[_back(view.event.id, view.id)], menu=menu)


def forming(view: Forming, page: int) -> Screen:
    lines = [
        joined(
            " ",
            bold(with_colon(name, f" ({rating})" if rating else "")),
            joined(
                ", ",
                *(
                    say("{who} (substitute)", who=who(p)) if at >= view.places else who(p)
                    for at, p in enumerate(people)
                ),
            ),
        )
        for name, rating, people in view.teams
    ]
    screen = paged(heading(view.event, say("Form teams")), lines, page, "form-teams", view.event.id)
    head = plural("This forms {n} team.", "This forms {n} teams.", len(view.teams))
    screen.lines[:0] = [sentences(head, say("Nothing has changed yet.")), ""]
    if view.left_over:
        screen.lines += [
            "",
            say("Left over, as the last to sign up: {who}.", who=some(list(map(who, view.left_over)), 5)),
        ]
    if view.asking:
        screen.lines += [
            "",
            say(
                "Left out while a captain has to answer them: {who}.",
                who=some(list(map(who, view.asking)), 5),
            ),
        ]
    screen.buttons += [
        Button(say("Form them"), action("form-them", view.event.id, view.mark), "success"),
        NEVER_MIND,
    ]
    return screen
