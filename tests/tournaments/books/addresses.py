from clubs.models import Role

RULES = dict.fromkeys(["books", "count_box"], Role.ORGANIZER)


def arguments(cast, name):
    return {}
