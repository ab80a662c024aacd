"""Refusals as a reader gets them, in the active language."""

from django.utils.translation import gettext

from games.engine.errors import Refusal
from games.protocol.frames import ErrorFrame


def explain(refusal: Refusal) -> str:
    return refusal.said(gettext)


def error_frame(refusal: Refusal, command_id: str | None = None) -> ErrorFrame:
    return {"type": "error", "id": command_id, "code": refusal.code, "message": explain(refusal)}
