"""The catalogues are current, complete and sound, and reach whoever installs the bot."""

import io
import re
import subprocess
import sys
import zipfile
from functools import cache
from gettext import GNUTranslations

import pytest

from engine import catalogues
from engine.catalogues import PLACEHOLDER
from translating.__main__ import TEMPLATE, forms_of, read
from translating.extraction import ROOT, everything, template

each_language = pytest.mark.parametrize("code", catalogues.codes())
_TYPED = re.compile(r"(?<![\w/}])/[a-z][a-z-]+|\b[a-z]+(?:_[a-z]+)+\b")
"""A command, or the name of an option or a setting."""


def keys(catalog):
    return {(each.context, forms_of(each.id)) for each in catalog if each.id}


@cache
def entries(code):
    return [each for each in read(catalogues.folder_of(code) / f"{catalogues.FILE}.po") if each.id]


def pairs(code):
    """Each entry, with its English and its translation. The last forms are those for many."""
    return [(each, forms_of(each.id)[-1], forms_of(each.string)[-1]) for each in entries(code)]


def test_there_are_four_languages_and_each_has_a_glossary_and_words_for_times():
    assert {"de", "es", "fr", "pt-BR"} <= set(catalogues.codes())
    for folder in map(catalogues.folder_of, catalogues.codes()):
        assert (folder / "glossary.md").exists() and (folder / "times.toml").exists()


def test_the_template_has_what_the_source_says():
    assert keys(read(TEMPLATE)) == keys(template()), "Run make catalogues"


def test_no_english_is_both_a_sentence_and_the_singular_of_another():
    """gettext would keep one entry for the two."""
    by_singular = {}
    for found in everything():
        by_singular.setdefault((found.context, found.forms[0]), set()).add(found.forms)
    assert not [forms for forms in by_singular.values() if len(forms) > 1]


@each_language
def test_a_catalogue_is_complete(code):
    assert keys(entries(code)) == keys(read(TEMPLATE)), "Run make catalogues"
    assert not [each.id for each in entries(code) if each.fuzzy or not all(forms_of(each.string))]


@each_language
def test_placeholders_match(code):
    for each, english, said in pairs(code):
        assert set(PLACEHOLDER.findall(said)) == set(PLACEHOLDER.findall(english)), english
        assert all(catalogues.is_sound(form, *forms_of(each.id)) for form in forms_of(each.string)), english


@each_language
def test_what_has_to_be_typed_stays_as_it_is(code):
    lost = [
        (typed, said)
        for _, english, said in pairs(code)
        for typed in _TYPED.findall(PLACEHOLDER.sub("{}", english))
        if typed not in said
    ]
    assert not lost


@each_language
def test_labels_and_descriptions_fit_without_being_cut(code):
    limited = [
        (int(most), PLACEHOLDER.sub("", said))
        for each, _, said in pairs(code)
        for most in re.findall(r"At most (\d+)", " ".join(each.auto_comments))
    ]
    assert len(limited) > 300 and not [said for most, said in limited if len(said) > most]


def test_the_wheel_carries_them_compiled(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if name.endswith((".po", ".pot"))]
        for code in catalogues.codes():
            folder = catalogues.folder_of(code).relative_to(ROOT).as_posix()
            words = GNUTranslations(io.BytesIO(wheel.read(f"{folder}/{catalogues.FILE}.mo")))
            assert words.gettext("Standings") == catalogues.load(code).said("Standings") != "Standings"
            assert f"{folder}/times.toml" in wheel.namelist()


@each_language
def test_every_string_has_both_its_quotes(code):
    """Without one, Babel drops a letter in its place."""
    lines = (
        (catalogues.folder_of(code) / f"{catalogues.FILE}.po").read_text(encoding="utf-8-sig").splitlines()
    )
    assert not [line for line in lines if not re.fullmatch(r'(#.*|(msg\S+ +)?".*")?\s*', line)]
