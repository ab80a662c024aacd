"""The two tags from which the book's pages are built: what all readers share, and Preact components."""

import re

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.html import format_html
from pydantic_core import to_json

register = template.Library()

# Strip indentation, which is half of a long table and would be compressed again for each reader.
_INDENT = re.compile(r"\n\s+")


@register.tag
def shared(parser: Parser, token: Token) -> "SharedNode":
    """`{% shared [key ...] %}`: a fragment cached by edition, URL, audience and key.

    `reader` and `request` are unset inside it, so that one reader's lines cannot be shown to the next.
    """
    keys = [parser.compile_filter(key) for key in token.split_contents()[1:]]
    inside = parser.parse(("endshared",))
    parser.delete_first_token()
    return SharedNode(inside, keys)


class SharedNode(template.Node):
    def __init__(self, nodelist: NodeList, keys: list[FilterExpression]) -> None:
        self.nodelist, self._keys = nodelist, keys

    def render(self, context: template.Context) -> str:
        if (reader := context["reader"]) is None:  # Within another shared part.
            return self.nodelist.render(context)
        key = self, reader.address, reader.audience, *(each.resolve(context) for each in self._keys)
        with context.push(reader=None, request=None):
            html = reader.book.text(key, lambda: _INDENT.sub("\n", self.nodelist.render(context)))
        return str(reader.parts.gap_for(html))


@register.simple_tag
def component(module: str, /, **props: object) -> str:
    """A placeholder that the page's script replaces with a module's default export, or `path.js#Name`."""
    markup = '<template data-component="{}" data-props="{}"></template>'
    return format_html(markup, module, to_json(props, fallback=str).decode())
