"""What was typed into forms that were refused, so that nobody has to type it again."""

from datetime import datetime, timedelta

from bot.rendering.screen import Modal

_KEPT_FOR = timedelta(minutes=30)
_MOST = 1000


class RefusedForms:
    """Each user's latest. It is not worth storing: after a restart the form opens empty."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[str, dict[str, str], datetime]] = {}

    def keep(self, user_id: int, form: str, boxes: dict[str, str], now: datetime) -> None:
        self.forget(user_id)
        self._latest[user_id] = (form, boxes, now + _KEPT_FOR)
        if len(self._latest) > _MOST:
            self.forget(next(iter(self._latest)))

    def forget(self, user_id: int) -> None:
        self._latest.pop(user_id, None)

    def boxes(self, user_id: int, form: str, now: datetime) -> dict[str, str]:
        kept, boxes, until = self._latest.get(user_id, ("", {}, now))
        return boxes if kept == form and now < until else {}

    def refill(self, user_id: int, question: Modal, now: datetime) -> Modal:
        boxes = self.boxes(user_id, question.id, now)
        return question.filled(boxes) if boxes.keys() <= {f.id for f in question.fields} else question
