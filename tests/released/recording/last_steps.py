"""What a recording adds once every event is in its middle: menus, forms, undelivered posts and open questions."""

from tests.released.reading import control
from tests.released.server import STAFF
from tests.support.club import text


class LastStepsRecorder:
    async def menus(self):
        server, event = self.server, "Ladder"
        mine = await server.say("Alba", event, "me")
        self.keep("away-form", "view", "Alba", event, mine, "away-form:.*")
        why = await server.say("Alba", event, "why")
        pick = [control(why, "why-of:.*")["options"][0]["value"]]
        self.keep("why-of", "view", "Alba", event, why, "why-of:.*", values=pick)
        self.keep("leave, to be asked", "view", "Alba", event, mine, "leave:.*")
        self.keep("leave", "effect", "Alba", event, await server.click("Alba", mine, "leave:.*"), "leave:.*")
        # No field here is so large that /me offers this button, so its id is written out.
        away = self.presses["away-form"]["control"]
        need = away | {"custom_id": away["custom_id"].replace("away-form", "need")}
        self.presses["need"] = self.presses["away-form"] | {"control": need}
        self.keep(
            "columns", "view", "Alba", event, await server.say("Alba", event, "standings"), "columns:.*"
        )
        form = await server.staff(event, "event import")
        refused = await server.members[STAFF].submit_modal(form, {"list": "{"})
        self.keep("paste-form", "view", STAFF, event, refused, "paste-form:.*")
        event = "Rainy"
        groups = await server.staff(event, "event settings")
        pick = [control(groups, "settings-menu:.*")["options"][0]["value"]]
        self.keep("settings-menu", "view", STAFF, event, groups, "settings-menu:.*", values=pick)
        group = await server.press(self.presses["settings-menu"])
        pick = [control(group, "setting:.*")["options"][0]["value"]]
        self.keep("setting", "view", STAFF, event, group, "setting:.*", values=pick)
        choices = await server.staff(event, "event settings", setting="reminders")
        self.keep("set-setting", "view", STAFF, event, choices, "set-setting:.*:no")
        link = await server.staff(event, "event link")
        self.keep("publish-page", "other", STAFF, event, link, "publish-page:.*")

    async def creation(self):
        server, place = self.server, "Lobby"
        form = await server.staff(place, "event create", name="Annex")
        values = {"name": "Annex", "kind": ["swiss"], "timing": ["results"]}
        self.keep_form("create", STAFF, place, form, values, kind="view")
        refused = await server.members[STAFF].submit_modal(form, values | {"timing": ["weekly"]})
        self.keep("create-form", "view", STAFF, place, refused, "create-form:.*")
        made = await server.staff(
            place, "event create", name="Summer", format="swiss", first_date="2026-07-03 19:00"
        )
        self.keep("one-sitting", "view", STAFF, place, made, "one-sitting:.*")

    async def undelivered(self):
        """One post that Discord refused, and one that waits for an outage to end."""
        server = self.server
        for event, reason, fault in (
            ("Masters", "Parked post", {"status": 403, "code": 50013}),
            ("Ladder", "Pending post", {"status": 503, "times": None}),
        ):
            server.env.inject_error("POST", f"/channels/{server.channels[event].id}/messages", **fault)
            await server.staff(event, "player adjust", player="Alba", points="1", reason=reason)
            assert not [post for post in server.posts(event) if reason in text(post)]
        self.keep(
            "repair", "other", STAFF, "Masters", await server.staff("Masters", "event panel"), "repair:.*"
        )

    async def questions(self, event):
        """After all else, because a yes asks again if its event has changed."""
        server = self.server
        self.keep("close", "effect", STAFF, event, await server.staff(event, "round next"), "close:.*")
        self.keep(
            "close to draft", "effect", STAFF, event, await server.staff(event, "round draft"), "close:.*"
        )
        self.keep(
            "end, finished", "effect", STAFF, event, await server.staff(event, "event finish"), "end:.*"
        )
        self.keep(
            "end, cancelled", "effect", STAFF, event, await server.staff(event, "event cancel"), "end:.*"
        )
        self.keep("void", "effect", STAFF, event, await server.staff(event, "round void"), "void:.*")
