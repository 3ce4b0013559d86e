import io
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest
import typst
from PIL import Image

from pictures import drawing
from pictures.alt_text import alt_text
from pictures.diamond import outline
from pictures.drawing import draw, print_event
from pictures.fonts import drawable
from pictures.specs import Bracket, Crosstable, Diamond, Listing, Standings, Tables
from tests.pictures.poppler import needs_poppler, pdf_text
from tests.pictures.samples import NAMES, bracket, diamond, every_kind, standings


def image(picture):
    return Image.open(io.BytesIO(draw(picture))).convert("RGBA")


@pytest.mark.parametrize("picture", every_kind(("W" * 32, "龍" * 32, "﷽" * 32, *NAMES)), ids=type)
def test_a_picture_is_opaque_and_nothing_spills_into_its_margins(picture):
    drawn = image(replace(picture, title="W" * 100, subtitle="wide " * 60))
    assert drawn.width == 900
    assert drawn.getchannel("A").getextrema() == (255, 255)
    for left in (0, 880):
        assert len(drawn.crop((left, 0, left + 20, drawn.height)).getcolors(10_000)) == 1


@pytest.mark.parametrize("name", ["W" * 32, "龍" * 32, NAMES[1], "محمد " * 6, "דוד 12"])
def test_a_name_leaves_the_numbers_beside_it_untouched(name):
    plain, other = (image(standings((each,), rows=5, columns=("Pts",))) for each in ("i", name))
    assert plain.size == other.size and plain != other
    numbers = (630, 0, 900, plain.height)
    assert plain.crop(numbers) == other.crop(numbers)


@pytest.mark.parametrize("name", ["Bo", "W" * 32])
@pytest.mark.parametrize("words", [2, 5, 30])
def test_standings_without_figures_have_room_for_any_length_of_progress(name, words):
    table = standings((name,), rows=3, columns=())
    table = replace(table, rows=tuple(replace(row, progress="éliminé " * words) for row in table.rows))
    drawn = image(table)
    assert len(drawn.crop((880, 0, 900, drawn.height)).getcolors(10_000)) == 1
    assert print_event("", (table,)).startswith(b"%PDF")


def test_empty_pictures_are_drawn():
    empty = (
        Standings("A", "", ("Pts",), ()),
        Crosstable("A", "", (), (), ()),
        Diamond("A", "", ()),
        Tables("A", "", (), True),
        Bracket("A", "", (), ()),
    )
    assert all(image(picture).width == 900 for picture in empty)
    assert print_event("", (*empty, Listing("", "", ()))).startswith(b"%PDF")


@pytest.mark.parametrize("name", NAMES[:10])
def test_the_promised_scripts_are_kept(name):
    assert drawable(name) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ana 🎲", "Ana"),
        ("𝓩𝓸𝓮", "Zoe"),
        ("გიორგი", "giorgi"),
        ("🔥", "(fire)"),
        ("\ue000", "(?)"),
        ("\u3164", "(?)"),
        ("x" + "\u0301" * 20, "x" + "\u0301" * 3),
        ("", ""),
    ],
)
def test_what_no_font_has_is_replaced_readably(name, shown):
    assert drawable(name) == shown


def test_no_character_is_drawn_as_an_empty_box(monkeypatch):
    """Typst refuses to write PDF/A if any glyph is missing."""

    def archive(names):
        inputs = drawing._inputs("", (Listing("", "", names), standings(names[:100], rows=100)))
        return drawing._compiler("event.typ").compile(
            format="pdf", pdf_standards="a-2b", timestamp=0, sys_inputs=inputs
        )

    generator = random.Random(1)
    blocks = [
        (0x20, 0x17F),
        (0x300, 0x36F),
        (0x590, 0x6FF),
        (0x900, 0xE7F),
        (0x2000, 0x33FF),
        (0x80, 0x1FFFF),
    ]
    names = tuple(
        "".join(chr(generator.randint(*generator.choice(blocks))) for _ in range(8)) for _ in range(1_000)
    )
    assert archive(NAMES + names).startswith(b"%PDF")
    monkeypatch.setattr(drawing, "drawable", str)
    with pytest.raises(typst.TypstError, match="could not be displayed"):
        archive(("😀",))


@needs_poppler
def test_long_sections_flow_over_pages_and_markup_stays_text():
    names = tuple(f"Name{number}x" for number in range(120))
    lines = (*(f"{name} has a bye" for name in names), NAMES[13])
    pages = pdf_text(
        print_event("Cup", (standings(names, 120), Listing("Round 1", "", lines), bracket()))
    ).split("\f")
    assert all("".join(pages).count(name) == 2 for name in names)
    assert sum("Buchholz" in page for page in pages) >= 3
    assert NAMES[13] in "".join(pages)


@needs_poppler
def test_right_to_left_names_keep_their_places_in_a_line():
    boxes = pdf_text(print_event("", (Listing("", "", ("אאא 6–0 בבב",)),)), "-bbox").splitlines()
    lefts = [float(next(box for box in boxes if word in box).split('"')[1]) for word in ("אאא", "6–0", "בבב")]
    assert lefts == sorted(lefts)


@pytest.mark.parametrize(
    "sizes", [(1,), (1, 2, 4, 8, 9, 4, 2), (*range(1, 36), *range(35, 0, -1)), (1, 700, 549)]
)
def test_a_diamond_accounts_for_every_league_and_shows_mine(sizes):
    whole = diamond(sizes)
    for mine in (name for division in whole.divisions for name in division):
        rows = outline(replace(whole, mine=mine))
        chips = [chip for row in rows for chip in row.get("leagues", [row["size"]])]
        assert mine in chips
        assert sum(chip if isinstance(chip, int) else 1 for chip in chips) == sum(sizes)
        assert len(rows) <= 13 and all(len(row.get("leagues", ())) <= 7 for row in rows)


@pytest.mark.parametrize("picture", every_kind(), ids=type)
def test_a_spec_survives_pickling_and_has_alt_text(picture):
    assert {pickle.loads(pickle.dumps(picture))} == {picture}
    assert picture.title in alt_text(picture) and "Ana Núñez" in alt_text(picture)
    assert len(alt_text(replace(picture, title="x" * 2_000))) <= 1_024


def test_alt_text_counts_what_it_leaves_out():
    text = alt_text(standings(("W" * 32,)))
    assert text.endswith(f"And {30 - text.count('W' * 32)} more.")


def test_importing_loads_nothing_heavy():
    code = "import sys, pictures.drawing, league.files.roster\n"
    code += "print({'typst', 'fontTools', 'openpyxl'} & {*sys.modules})"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
    )
