from clubs.models import Role

RULES = {"home": "signed in", "club": Role.PLAYER, "event": Role.PLAYER, "personal": "anyone"}


def arguments(cast, name):
    return {"secret": cast.player.token} if name == "personal" else {}
