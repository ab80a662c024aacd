"""Reading the numbers that flags are given."""

import argparse
from collections.abc import Callable


def numbers(text: str) -> tuple[int, ...]:
    try:
        return tuple(sorted(int(part) for part in text.replace(",", " ").split()))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of whole numbers, like 4,5,6") from None


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")

    return parse
