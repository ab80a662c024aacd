"""The site's secret key. Servers on one PostgreSQL share it through the database unless given one."""

from django.conf import settings
from django.db import connection

from shutbox import environment


def adopt_shared(*, offer: bool) -> None:
    """Use the shared secret. With `offer`, ours becomes the shared one if there is none yet."""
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
