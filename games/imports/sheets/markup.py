"""What calamine does not report of a workbook's XML: hidden lines, formulas with no value, and the epoch."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from games.imports.sheets.grid import MOST_COLUMNS, check_cells, letters, locate

Range: TypeAlias = tuple[tuple[int, int], tuple[int, int]]

_TRUE = ("1", "true")


class Malformed(Exception):
    """The archive lacks a part that it names, or has a word where a number belongs."""


@dataclass
class TabMarkup:
    hidden: set[str] = field(default_factory=set)  # Rows' numbers and columns' letters.
    formulas: dict[tuple[int, int], str] = field(default_factory=dict)
    merged: list[Range] = field(default_factory=list)  # Only for ods, where calamine has none.


@dataclass
class Markup:
    tabs: dict[str, TabMarkup] = field(default_factory=dict)
    epoch: int | None = None
    is_ods: bool = False


def read(archive: ZipFile) -> Markup:
    parts = archive.namelist()
    try:
        if "content.xml" in parts:
            return _ods(archive)
        return _xlsx(archive) if "xl/workbook.xml" in parts else Markup()
    except (KeyError, ValueError) as error:
        raise Malformed from error


def _elements(archive: ZipFile, part: str, *wanted: str) -> Iterator[tuple[str, dict[str, str], Element]]:
    """Each `wanted` element as it ends. Namespaces are dropped, since strict xlsx has its own."""
    for _event, element in iterparse(archive.open(part)):  # noqa: S314 - Entities have been refused.
        if (tag := element.tag.rpartition("}")[2]) in wanted:
            yield tag, {key.rpartition("}")[2]: value for key, value in element.items()}, element
            element.clear()


def _xlsx(archive: ZipFile) -> Markup:
    found = Markup(epoch=1900)
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link["Id"]: posixpath.join("/xl", link["Target"])[1:] for _tag, link, _element in links}
    for tag, attributes, _element in _elements(archive, "xl/workbook.xml", "workbookPr", "sheet"):
        if tag == "sheet":
            found.tabs[attributes["name"]] = _xlsx_tab(archive, targets[attributes["id"]])
        elif attributes.get("date1904") in _TRUE:
            found.epoch = 1904
    return found


def _xlsx_tab(archive: ZipFile, part: str) -> TabMarkup:
    tab, row, column, width = TabMarkup(), 0, -1, 0
    for tag, attributes, element in _elements(archive, part, "c", "row", "col"):
        hidden = attributes.get("hidden") in _TRUE
        if tag == "row":
            row, column = int(attributes.get("r", row + 1)), -1
            tab.hidden.update([str(row)] * hidden)
        elif tag == "col" and hidden:
            last = min(int(attributes["max"]), MOST_COLUMNS)
            tab.hidden.update(map(letters, range(max(int(attributes["min"]) - 1, 0), last)))
        elif tag == "c":
            at_row, at_column = locate(attributes.get("r", ""))
            row, column = at_row or row, column + 1 if at_column is None else at_column
            if len(element):  # A cell that has only a format takes no room.
                check_cells(row + 1, width := max(width, column + 1))
                formula = element.findtext("{*}f")
                if formula is not None and not (element.findtext("{*}v") or attributes.get("t") == "str"):
                    tab.formulas[row, column] = f"={formula}"
    return tab


def _ods(archive: ZipFile) -> Markup:
    found = Markup(epoch=1900, is_ods=True)
    tab, row, column, declared, width, filled = TabMarkup(), 0, 0, 0, 0, False
    wanted = "null-date", "table", "table-column", "table-row", "table-cell", "covered-table-cell"
    for tag, attributes, _element in _elements(archive, "content.xml", *wanted):
        hidden = attributes.get("visibility", "visible") != "visible"
        times = int(attributes.get("number-columns-repeated") or attributes.get("number-rows-repeated") or 1)
        if tag == "null-date":
            found.epoch = 1904 if attributes.get("date-value", "").startswith("1904") else 1900
        elif tag == "table":
            found.tabs[attributes["name"]] = tab
            tab, row, declared, width = TabMarkup(), 0, 0, 0
        elif tag == "table-column":
            tab.hidden.update(map(letters, range(declared, min(declared + times * hidden, MOST_COLUMNS))))
            declared += times
        elif tag == "table-row":
            if filled:
                check_cells(row + times, width)
                tab.hidden.update(map(str, range(row + 1, row + 1 + times * hidden)))
            row, column, filled = row + times, 0, False
        else:
            if "value-type" in attributes:
                width, filled = max(width, column + times), True
            if (spanned := int(attributes.get("number-rows-spanned", 1))) > 1:
                tab.merged.append(((row, column), (row + spanned - 1, column)))
            column += times
    return found
