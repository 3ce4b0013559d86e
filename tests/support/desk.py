"""Sets up questions and judges through the commands, and answers as a player would."""

from cli.demo.reading import controls
from tests.support.club import boxes, text


def _chosen(box):
    return [each["value"] for each in box.get("options", ()) if each.get("default")] or box.get("value")


async def send(club, name, form, answers=None):
    """What is not given stays as the form has it. A tuple is a file."""
    assert form.modal, text(form)
    values = {label: _chosen(box) for label, box in boxes(form).items() if _chosen(box)} | (answers or {})
    ids = {label: box["custom_id"] for label, box in boxes(form).items()}
    return await club.member(name).submit_modal(form, {ids[label]: value for label, value in values.items()})


def _question(label=None, kind=None, required=None, seen_by=None):
    given = {
        "Question": label,
        "The answer is": kind and [kind],
        "To join, it is": None if required is None else ["yes" if required else "no"],
        "Who sees the answer": seen_by and [seen_by],
    }
    return {key: value for key, value in given.items() if value is not None}


async def ask(club, label, kind="line", required=True, seen_by="staff"):
    form = await club.tap(club.organiser, await club.staff("event sign-up"), "Add a question")
    return await send(club, club.organiser, form, _question(label, kind, required, seen_by))


async def reword(club, old, **changes):
    form = await club.choose(club.organiser, await club.staff("event sign-up"), old)
    return await send(club, club.organiser, form, _question(**changes))


async def join(club, name, answers, **options):
    return await send(club, name, await club.say(name, "join", **options), answers)


async def my_answers(club, name):
    return await club.answer(name, "My answers")


async def change(club, name, answers):
    shown = await my_answers(club, name)
    return await send(
        club, name, await club.tap(name, shown, controls(shown.response.components)[0]["label"]), answers
    )


async def files_of(reply):
    return [(await each.read()).decode() for each in reply.response.attachments]


async def give_role(club, name, role):
    club.env.backend.add_member_role(club.guild.id, club.member(name).id, role.id)
    await club.env.settle()


async def appoint(club, *names):
    role = club.guild.create_role("Judges", mentionable=True)
    for name in names:
        await give_role(club, name, role)
    assert "The judge role is now" in text(await club.staff("event staff", judges=role))
    return role
