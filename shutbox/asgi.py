import os
from typing import Any

import django
from asgiref.typing import ASGIReceiveCallable, ASGISendCallable
from channels.routing import ProtocolTypeRouter

from shutbox.guards.proxies import resolve_caller
from shutbox.guards.sizes import within_limits
from shutbox.operations import damage
from shutbox.postgres import watch
from shutbox.static import StaticFiles

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shutbox.settings")
django.setup(set_prefix=False)

from games.database import PATIENCE_SECONDS  # noqa: E402
from games.realtime import routing  # noqa: E402 (it needs Django to be set up)
from games.web.api.direct import answer_directly  # noqa: E402
from games.web.handler import Handler  # noqa: E402

watch.patience = PATIENCE_SECONDS
damage.state.serving = True
http = answer_directly(StaticFiles(Handler()))
site = ProtocolTypeRouter({"http": http, "websocket": routing.websockets})


async def guarded(scope: dict[str, Any], receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await within_limits(site, resolve_caller(scope), receive, send)


application = ProtocolTypeRouter({"http": guarded, "websocket": guarded, "lifespan": routing.lifespan})
