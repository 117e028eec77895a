from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from homegame import environment

environment.prepare()
pages = get_asgi_application()

application = ProtocolTypeRouter({"http": pages})
