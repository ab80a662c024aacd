import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shutbox.settings")
http = get_asgi_application()

from games.realtime import routing  # noqa: E402 (it needs Django to be set up)

application = ProtocolTypeRouter(
    {"http": http, "websocket": routing.websockets, "lifespan": routing.lifespan}
)
