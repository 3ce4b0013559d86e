"""What was typed into forms that were refused, so that nobody has to type it again."""

from datetime import datetime, timedelta

from bot.screen import Question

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

    def refill(self, user_id: int, question: Question, now: datetime) -> Question:
        form, boxes, until = self._latest.get(user_id, ("", {}, now))
        same = form == question.id and now < until and boxes.keys() <= {f.id for f in question.fields}
        return question.filled(boxes) if same else question
