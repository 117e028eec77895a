RULES = dict.fromkeys(["home", "club", "club_settings", "personal"], "signed in")


def arguments(cast, name):
    return {"secret": cast.player.token} if name == "personal" else {}


def foreign(cast):
    return {}
