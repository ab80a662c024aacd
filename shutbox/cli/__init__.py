"""The `shutbox` command. Each module here that has an `add_parser` is the subcommand of its name."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.db import Error as DatabaseError

from games.engine.errors import Refusal
from shutbox.operations.errors import Damaged

INTERRUPTED = 130


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shutbox", description="Shut the Box for a table of phones. With no command, it serves."
    )
    parser.add_argument("--version", action="version", version=f"shutbox {version('shutbox')}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "add_parser"):
            module.add_parser(subparsers)
            subparsers.choices[found.name].set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    try:
        arguments = build_parser().parse_args(words)
        return int(arguments.run(arguments))
    except (Refusal, ImproperlyConfigured) as refusal:
        print(f"shutbox: {refusal}", file=sys.stderr)
    except Damaged as damage:
        print(f"shutbox: {damage.advice.rstrip()}", file=sys.stderr)
    except DatabaseError as error:
        print(f"shutbox: The database failed: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # Piped to `head`, say. Python would complain again as it flushed on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"shutbox: {error}", file=sys.stderr)
    return 1
