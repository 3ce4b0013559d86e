import pytest

from cli.demo.simulation import locale_of
from engine import catalogues, languages
from league.time.vocabulary import _vocabulary
from league.time.zones import _translated_cities
from tests.languages import pseudo


def _forget_catalogues():
    for remembered in (catalogues.load, languages.known, languages.closest, _translated_cities, _vocabulary):
        remembered.cache_clear()


@pytest.fixture
def install(tmp_path, monkeypatch, without_workers):
    """Makes a .po, or a .mo, the only catalogue."""

    def put(code, data, suffix="mo"):
        monkeypatch.setattr(catalogues, "FOLDER", tmp_path / "locales")
        (file := catalogues.folder_of(code) / f"{catalogues.FILE}.{suffix}").parent.mkdir(parents=True)
        file.write_bytes(data)
        _forget_catalogues()

    yield put
    _forget_catalogues()


@pytest.fixture
def speak(club):
    """Gives the server a language, and so every member who has none of their own."""

    async def to(code):
        club.simulation.language = languages.language(code)
        await club.set_locale(locale_of(club.simulation.language))

    return to


@pytest.fixture
async def in_pseudo(club, install, speak):
    install(pseudo.CODE, pseudo.compiled())
    await speak(pseudo.CODE)
    return club
