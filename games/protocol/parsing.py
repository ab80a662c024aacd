"""Turning what a client sent into a typed value, or into a refusal that names the cause."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _

# Pydantic's own reasons are only in English.
_OUT_OF_BOUNDS = {
    "ge": _("“%(field)s” must be at least %(bound)s."),
    "le": _("“%(field)s” can be at most %(bound)s."),
    "min_length": _("“%(field)s” is too short. The least is %(bound)s."),
    "max_length": _("“%(field)s” is too long. The most is %(bound)s."),
    "expected": _("“%(field)s” must be one of: %(bound)s."),
    "pattern": _("“%(field)s” must match the pattern %(bound)s."),
}
_WRONG_TYPE = {
    "int": _("“%(field)s” must be a whole number."),
    "bool": _("“%(field)s” must be true or false."),
    "string": _("“%(field)s” must be text."),
    "list": _("“%(field)s” must be a list."),
    "model": _("“%(field)s” must be a JSON object."),
}


class Message(BaseModel):
    """A message from a client. Strict, so that `"2"` and `true` are not taken for numbers."""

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
    bounds = error.get("ctx") or {}
    for name, message in _OUT_OF_BOUNDS.items():
        if name in bounds:
            return Invalid(message, field=field, bound=str(bounds[name]).replace(" or ", ", "))
    wanted = _WRONG_TYPE.get(error["type"].partition("_")[0], _("“%(field)s” is not valid."))
    return Invalid(wanted, field=field)


def not_json() -> Invalid:
    return Invalid(_("That is not valid JSON, or is nested too deeply."))
