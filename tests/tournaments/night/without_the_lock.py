"""`manage.py` with the gate's lock taken off, as a control for the race tests."""

import django

from homegame import cli

if __name__ == "__main__":
    django.setup()
    from tournaments.night.models import Event
    from tournaments.night.services import gate

    gate.lock = lambda event_id: Event.objects.get(pk=event_id)
    cli.main()
