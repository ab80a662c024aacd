"""Turning what a client sent into a typed value, or into a refusal that names the cause."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _


class Message(BaseModel):
    """Strict, so that `"2"` and `true` are not taken for numbers."""

    model_config = ConfigDict(strict=True, frozen=True)


def invalid(error: Mapping[str, Any], place: Sequence[str | int]) -> Invalid:
    """The refusal for one of pydantic's errors."""
    # Pydantic also lists the branches of unions, which mean nothing to the sender.
    field = ".".join(str(part)[:40] for part in place if part not in ("int", "Typed"))
    match error["type"]:
        case "json_invalid":
            return not_json()
        case "union_tag_invalid" | "union_tag_not_found":
            return Invalid(_("“type” does not name a known command."))
        case "missing" if field:
            return Invalid(_("“%(field)s” is missing."), field=field)
        case "extra_forbidden":
            return Invalid(_("“%(field)s” is not a setting."), field=field)
    if not field:
        return Invalid(_("Send a JSON object."))
    return Invalid(_("“%(field)s” is not valid. %(reason)s."), field=field, reason=error["msg"])


def not_json() -> Invalid:
    return Invalid(_("That is not valid JSON, or is nested too deeply."))
