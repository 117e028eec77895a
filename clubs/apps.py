from django.apps import AppConfig
from django.utils import translation

from clubs.rules import wording


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        wording.catalogue = translation
