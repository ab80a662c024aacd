"""What a chat app shows for a link. It is the same for every table, so it gives away no name or amount."""

from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static

register = template.Library()


@register.inclusion_tag("frontend/home/preview.html", takes_context=True)
def link_preview(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    # An error page may have no request, or one whose Host was refused.
    if request is None or (match := request.resolver_match) is None:
        return {}
    site = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    return {"page": match.url_name, "image": site + static("img/preview.jpg")}
