"""Pictures from the worker. An unchanged one is not drawn again, and a failed one is simply left out."""

import logging
from collections import OrderedDict

from engine.languages import Language, spoken
from league.workers.pool import Worker
from pictures.drawing import draw
from pictures.specs import Picture

log = logging.getLogger(__name__)

_KEPT_BYTES = 12 * 2**20
_LONGEST_QUEUE = 12


class PictureCache:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._drawn: OrderedDict[tuple[Picture, Language], bytes] = OrderedDict()
        self._waiting = 0

    async def png(self, picture: Picture) -> bytes | None:
        """None if it failed, or if so many are waiting that the post should go without."""
        if (key := (picture, spoken())) not in self._drawn:
            if self._waiting >= _LONGEST_QUEUE:
                return None
            self._waiting += 1
            try:
                self._drawn[key] = await self._worker.run(draw, picture)
            except Exception:
                log.exception("A picture could not be drawn")
                return None
            finally:
                self._waiting -= 1
        self._drawn.move_to_end(key)
        png = self._drawn[key]
        while sum(map(len, self._drawn.values())) > _KEPT_BYTES:
            self._drawn.popitem(last=False)
        return png
