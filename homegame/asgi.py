from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from homegame import environment

environment.prepare()
pages = get_asgi_application()

from tournaments.live.urls import sockets  # noqa: E402 (it needs the apps loaded)

application = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(sockets)})
