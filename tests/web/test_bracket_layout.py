"""Brackets of every size, drawn."""

import re
from itertools import combinations

import pytest

from tests.support.playing import evening
from web.bracket_layout import CAPTION, SEAT, WIDTH, lay_out


async def rounds_of(club, site, format, size, settings):
    await club.create(format, 0, settings, first_date=None)
    roster = "\n".join(f"Player {n}" for n in range(size)).encode()
    await club.import_file("a.txt", roster)
    await club.staff("round next")
    await site.publish()
    return (await site.data("bracket"))["bracket"]


@pytest.mark.parametrize("size", [4, 5, 6, 9, 13, 17, 40])
@pytest.mark.parametrize(
    ("format", "settings", "matches"),
    [("knockout", {"third_place": "yes"}, lambda n: n), ("double-elimination", {}, lambda n: 2 * n - 2)],
)
async def test_every_match_has_a_place_of_its_own_and_no_line_crosses_one(
    club, site, format, settings, matches, size
):
    sheet = lay_out(await rounds_of(club, site, format, size, settings))
    boxes = [(x, y, x + WIDTH, y + CAPTION + 2 * SEAT) for x, y, _ in sheet.ties.values()]
    assert len(boxes) == matches(size) and len(sheet.paths) == size

    def overlap(a, b):
        return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]

    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert all(box[2] <= sheet.width and box[3] <= sheet.height for box in boxes)
    for line in sheet.lines.values():
        x, y, bend, to_y, to_x = map(int, re.findall(r"\d+", line))
        pieces = [(x, y, bend, y), (bend, min(y, to_y), bend, max(y, to_y)), (bend, to_y, to_x, to_y)]
        assert x < to_x and not any(overlap(piece, box) for piece in pieces for box in boxes)


async def test_on_a_screen_a_tall_round_makes_way_once_it_is_over(club, site):
    async def first_column():
        return lay_out((await site.data("bracket"))["bracket"], for_a_screen=True).headings[0].text

    await evening(club, "knockout", 16)
    await site.publish()
    assert await first_column() == "Last 16"
    for _ in range(2):
        await club.cast.play()
        assert await first_column() == "Quarter-finals"
