"""Figures as Markdown."""

import sys
from dataclasses import dataclass
from statistics import median


@dataclass
class Target:
    measure: str
    figure: str
    target: str
    met: bool

    @property
    def cells(self):
        return [self.measure, self.figure, self.target, "met" if self.met else "short"]


def at_least(measure, least, ours, theirs, unit):
    ratio, figure = _compare(ours, theirs, unit)
    return Target(measure, figure, f"{least}× or more", ratio >= least)


def at_most(measure, most, ours, theirs, unit):
    ratio, figure = _compare(ours, theirs, unit)
    return Target(measure, figure, f"{most}× or less", ratio <= most)


def _compare(ours, theirs, unit):
    """Each side is a figure for every round."""
    ours, theirs = median(ours), median(theirs)
    return ours / theirs, f"{ours / theirs:.2f}× ({number(ours)} against {number(theirs)} {unit})"


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def print_table(head, rows):
    for cells in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(cells) + " |")
    print(flush=True)


def progress(text):
    print(text, file=sys.stderr, flush=True)
