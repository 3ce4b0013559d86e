"""Pages of a long list."""

from math import ceil

MY_PAGE = -1
"""Asks for the page that has the reader on it."""


def page_count(rows: int, size: int) -> int:
    """An empty list has one page too."""
    return max(ceil(rows / size), 1)


def within(page: int, pages: int) -> int:
    return min(max(page, 0), pages - 1)
