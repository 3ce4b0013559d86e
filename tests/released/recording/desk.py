"""The events with a judges' desk that a recording holds: one that takes sign-ups, and one that is being judged."""

from tests.released.reading import control
from tests.released.server import JUDGE, STAFF

EVENTS = {
    "Gate": ("swiss", 4, {"rounds": 2}, {}),
    "Bench": ("swiss", 8, {"rounds": 3}, {"round_minutes": "90"}),
}


def _question(label, kind, required, seen_by):
    return {"label": label, "kind": [kind], "required": [required], "seen_by": [seen_by]}


def _option(shown, pattern, label):
    return [next(each["value"] for each in control(shown, pattern)["options"] if label in each["label"])]


class DeskRecorder:
    async def ask(self, event, *question):
        server = self.server
        form = await server.click(STAFF, await server.staff(event, "event sign-up"), "question-form:.*:0")
        await server.members[STAFF].submit_modal(form, _question(*question))

    async def apply(self, who, event, answers):
        form = await self.server.say(who, event, "join", rating=1750)
        await self.server.members[who].submit_modal(form, answers)

    async def answers_form(self, who, event):
        return await self.server.click(who, await self.answer(who, event, "answers:.*"), "answers-form:.*")

    async def gate(self, event):
        """Before round 1, while answers can still be changed."""
        server = self.server
        await self.ask(event, "Club", "line", "yes", "public")
        await self.ask(event, "Deck", "long", "no", "judges")
        form = await self.answers_form("Alba", event)
        await server.members["Alba"].submit_modal(form, {"text-1": "Rooks", "text-2": "4 Owls\n2 Wrens"})
        await server.staff(event, "event settings", setting="approval", value="yes")
        for name, club in (("Esme", "Knights"), ("Finn", "Pawns"), ("Gaia", "Kings"), ("Hugo", "Queens")):
            await self.apply(name, event, {"text-1": club})
        for yes in (1, 0):
            review = await server.click(STAFF, self.posted(event, "applicants:.*"), "applicants:.*")
            await server.click(STAFF, review, f"approve:.*:{yes}")
        self.keep_posted("applicants", "view", STAFF, event, "applicants:.*")
        review = await server.click(STAFF, self.posted(event, "applicants:.*"), "applicants:.*")
        pick = _option(review, "applicants:.*", "Hugo")
        self.keep("applicants, another", "view", STAFF, event, review, "applicants:.*", values=pick)
        self.keep("approve", "effect", STAFF, event, review, "approve:.*:1")
        self.keep("approve, turned down", "effect", STAFF, event, review, "approve:.*:0")
        self.keep("approve-all", "effect", STAFF, event, review, "approve-all:.*")
        await self.keep_questions(event)
        await self.keep_answers(event)

    async def keep_questions(self, event):
        server = self.server
        listed = await server.staff(event, "event sign-up")
        self.keep("question-form", "view", STAFF, event, listed, "question-form:.*:0")
        pick = _option(listed, r"question-form:\d+", "Deck")
        self.keep("question-form, to change", "view", STAFF, event, listed, r"question-form:\d+", values=pick)
        form = await server.press(self.presses["question-form"])
        self.keep_form("set-question", STAFF, event, form, _question("Town", "line", "no", "opponents"))
        form = await server.press(self.presses["question-form, to change"])
        self.keep_form("set-question, changed", STAFF, event, form, _question("List", "long", "yes", "staff"))
        refused = await server.members[STAFF].submit_modal(form, _question("Club", "line", "no", "staff"))
        self.keep("sign-up", "view", STAFF, event, refused, "sign-up:.*")

    async def keep_answers(self, event):
        server = self.server
        mine = await server.say("Alba", event, "me")
        self.keep("answers", "view", "Alba", event, mine, "answers:.*")
        self.keep_posted("entries", "view", "Brix", event, "entries:.*")
        everybody = await server.click("Brix", self.posted(event, "entries:.*"), "entries:.*")
        pick = _option(everybody, "answers:.*", "Esme")
        self.keep("answers of another", "view", "Brix", event, everybody, "answers:.*", values=pick)
        own = await server.click("Alba", mine, "answers:.*")
        self.keep("answers-form", "view", "Alba", event, own, "answers-form:.*")
        form = await self.answers_form("Alba", event)
        self.keep_form("set-answers", "Alba", event, form, {"text-1": "Bishops", "text-2": "6 Larks"})
        form = await server.say("Isla", event, "join", rating=1650)
        self.keep_form("set-answers, to join", "Isla", event, form, {"text-1": "Castles"})

    async def bench(self, event):
        """In round 2, with a call that a judge has taken, one that waits, and a match that has made none."""
        server = self.server
        await server.staff(event, "event staff", judges=server.judges)
        await self.ask(event, "Handle", "line", "no", "opponents")
        await server.members["Alba"].submit_modal(await self.answers_form("Alba", event), {"text-1": "a-1"})
        await self.rounds(event, 2)
        await server.staff(event, "event settings", setting="approval", value="yes")
        await self.apply("Isla", event, {"text-1": "i-9"})
        (a, b), (c, d), (e, _), _ = await self.pairs(event, 2)
        await server.say(JUDGE, event, "player warn", player=a, reason="Slow play", level="caution")
        await server.say(JUDGE, event, "player warn", player=a, reason="Slow again")
        await server.say(JUDGE, event, "player adjust", player=c, points="-0.5", reason="Late")
        await server.say(
            JUDGE, event, "player adjust", player=d, points="-1", reason="Notes", column="Solkoff"
        )
        assert sum(line.startswith("penalty ") for line in await server.state(event)) == 2
        await self.answer(a, event, "call:.*")
        taken = await server.click(JUDGE, self.posted(event, "claim:.*"), "claim:.*")
        await self.answer(c, event, "call:.*")
        self.keep("desk", "view", JUDGE, event, await server.say(JUDGE, event, "event panel"), "desk:.*:1")
        self.keep_posted("claim", "view", JUDGE, event, "claim:.*")
        self.keep_posted("call", "view", e, event, "call:.*")
        self.keep("more-time", "view", JUDGE, event, taken, "more-time:.*")
        pick = _option(taken, "warn-form:.*", b)
        self.keep("warn-form", "view", JUDGE, event, taken, "warn-form:.*", values=pick)
        form = await server.press(self.presses["warn-form"])
        self.keep_form("warn", JUDGE, event, form, {"level": ["warning"], "reason": "Marked cards"})
        record = await server.say(JUDGE, event, "player show", player=a)
        pick = _option(record, "unwarn:.*", "Slow again")
        self.keep("unwarn", "effect", JUDGE, event, record, "unwarn:.*", values=pick)
        # The views are pressed in this order on one server, and this one closes the call.
        self.keep("call-done", "view", JUDGE, event, taken, "call-done:.*")
