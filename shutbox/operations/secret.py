"""The site's secret, which servers on one PostgreSQL share through it unless they are given one."""

from django.conf import settings
from django.db import connection

from shutbox import environment


def adopt_shared(*, offer: bool) -> None:
    """With `offer`, ours becomes the shared secret if there is none yet."""
    if connection.vendor != "postgresql" or environment.text("SHUTBOX_SECRET_KEY"):
        return
    if "shutbox_secret" not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        if offer:
            cursor.execute(
                "INSERT INTO shutbox_secret SELECT %s WHERE NOT EXISTS (SELECT FROM shutbox_secret)",
                [settings.SECRET_KEY],
            )
        cursor.execute("SELECT secret FROM shutbox_secret")
        (settings.SECRET_KEY,) = cursor.fetchone() or [settings.SECRET_KEY]
