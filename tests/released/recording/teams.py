"""The events for teams that a recording holds. A team is called like a guest, so that its name is recognised."""

from tests.released.reading import NAMES, control
from tests.released.server import STAFF

EVENTS = {
    "Squads": ("swiss", 0, {"rounds": 2, "team_size": "2-3"}, {}),
    "Mixer": ("knockout", 4, {"team_size": "2"}, {}),
    "Boards": ("swiss", 0, {"rounds": 1, "team_size": "2"}, {"boards": "2"}),
}


class TeamRecorder:
    async def found(self, event, teams):
        for n in range(teams):
            captain, member = NAMES[2 * n : 2 * n + 2]
            await self.server.say(captain, event, "join", team=f"Guest{n:02}", rating=2000 - 100 * n)
            await self.server.say(member, event, "join", team=f"Guest{n:02}")
            await self.server.click(captain, self.posted(event, "invitation:.*"), "invitation:.*:1")

    async def squads(self, event):
        server = self.server
        await self.found(event, 4)
        await server.next_round(event)
        await server.say("Isla", event, "join", team="Guest00")
        self.keep_posted("invitation", "view", "Alba", event, "invitation:.*:1")
        own = await server.say("Alba", event, "team")
        pick = [control(own, "invitations:.*")["options"][0]["value"]]
        self.keep("invitations", "view", "Alba", event, own, "invitations:.*", values=pick)
        for name in ("teams", "team-name-form", "line-up-form", "captain", "remove-member", "withdraw-team"):
            self.keep(name, "view", "Alba", event, own, f"{name}:.*")
        self.keep("away-form of a team", "view", "Alba", event, own, "away-form:.*")
        self.keep("team", "view", "Alba", event, await server.say("Alba", event, "me"), "team:.*")
        own = await server.say("Cleo", event, "team")
        form = await server.click("Cleo", own, "team-name-form:.*")
        self.keep_form("team-name", "Cleo", event, form, {"name": "Guest11"})
        form = await server.click("Cleo", own, "line-up-form:.*")
        self.keep_form("line-up", "Cleo", event, form, {"line-up": "1. Dov\n2. Cleo"}, kind="view")
        for name, opener in (("new-captain", "captain"), ("remove-them", "remove-member")):
            menu = await server.click("Cleo", await server.say("Cleo", event, "team"), f"{opener}:.*")
            pick = [control(menu, f"{name}:.*")["options"][-1]["value"]]
            self.keep(name, "view", "Cleo", event, menu, f"{name}:.*", values=pick)
        other = await server.say("Joss", event, "team", team="Guest02")
        self.keep("ask", "effect", "Joss", event, other, "ask:.*")
        every = await server.say("Kira", event, "team")
        self.keep("found-form", "view", "Kira", event, every, "found-form:.*")
        form = await server.click("Kira", every, "found-form:.*")
        self.keep_form("found", "Kira", event, form, {"name": "Guest12"})

    async def mixer(self, event):
        every = await self.server.staff(event, "team")
        self.keep("form-teams", "view", STAFF, event, every, "form-teams:.*")
        preview = await self.server.click(STAFF, every, "form-teams:.*")
        self.keep("form-them", "view", STAFF, event, preview, "form-them:.*")
        await self.server.click(STAFF, await self.server.staff(event, "event cancel"), "end:.*")

    async def boards(self, event):
        server = self.server
        await self.found(event, 2)
        await server.next_round(event)
        for name, other in (("Alba", "Cleo"), ("Brix", "Dov")):
            await self.claim(name, event)
            await self.answer(other, event, "confirm:.*")
        await server.next_round(event)
        self.keep("boards", "view", "Alba", event, await server.say("Alba", event, "standings"), "boards:.*")
