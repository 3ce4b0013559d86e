"""What somebody has given in order to join, and that is not stored yet."""

from discord import Interaction

from bot.client import Roundkeeper
from bot.interactions import attachments
from bot.interactions.inputs import submitted_boxes
from bot.rendering.screen import LONGEST_BOX, Button, Modal, Screen, action
from bot.screens import answers as screens
from engine.messages import say
from league.actions.players.signup import Namesake
from league.views.answers import Form


class Unsaved:
    """What a user has written and could not yet save, with the rating and the team that they gave to /join."""

    def __init__(self, bot: Roundkeeper, interaction: Interaction, event_id: int, other: int = 0) -> None:
        """`other` is the entrant, if staff writes for somebody else."""
        self._bot, self._user, self._form = bot, interaction.user.id, f"answers:{event_id}:{other}"
        self._event = event_id
        kept = dict(bot.refused_forms.boxes(self._user, self._form, bot.service.now()))
        self.team, self.rating = kept.pop("team", None), int(kept.pop("rating", 0))
        self.texts = {int(key): text for key, text in kept.items()}

    async def read(self, interaction: Interaction) -> None:
        """A file takes the place of its question's text. Raises `Refusal`."""
        boxes = [
            (*box, value)
            for key, value in submitted_boxes(interaction).items()
            if (box := screens.box_of(key))
        ]
        self.texts |= {
            key: text for holds, key, text in boxes if holds == "text" or (holds == "kept" and text)
        }
        for key, file in ((key, file) for holds, key, file in boxes if holds == "file" and file):
            self.texts[key] = await attachments.text_of(interaction, file)

    def keep(self) -> None:
        boxes = {str(key): text for key, text in self.texts.items()} | {"rating": str(self.rating)}
        boxes |= {} if self.team is None else {"team": self.team}
        self._bot.refused_forms.keep(self._user, self._form, boxes, self._bot.service.now())

    def form(self, view: Form, file_for: int = 0) -> Modal:
        # An earlier event's answer that no box can hold is sent along from here.
        offered = {
            key: text for key, text in view.filled.items() if len(text) > LONGEST_BOX and not view.entrant
        }
        texts = offered | self.texts
        self.texts = {each.key: texts[each.key] for each in view.questions if each.key in texts}
        self.keep()
        return screens.form(view, self.texts, self.rating, file_for)

    def ask_about(self, namesake: Namesake, rating: int | None, team: str | None) -> Screen:
        """A button's id has no room for the team, so that waits here for the answer."""
        self.team = team
        self.keep()
        buttons = [
            Button(say("That is me"), action("is-me", self._event, namesake.entrant), "success"),
            Button(say("I am somebody else"), action("join-too", self._event, rating or 0)),
        ]
        return Screen([namesake.message], buttons=buttons)
