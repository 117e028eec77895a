RULES = {}


def arguments(cast, name):
    return {}


def foreign(cast):
    return {}
