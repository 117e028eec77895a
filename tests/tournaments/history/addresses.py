from clubs.models import Role
from tests.tournaments.history.files import SHEET
from tournaments.history import services

RULES = dict.fromkeys(["import_history", "preview_history", "take_back_history"], Role.ADMIN)


def arguments(cast, name):
    if name not in RULES:
        return {}
    return {"import_id": services.upload(cast.admin, "old.csv", SHEET.encode()).pk}
