from clubs.models import Role

RULES = {
    "leave_club": Role.PLAYER,
    "remove_member": Role.ORGANIZER,
    "merge_members": Role.ORGANIZER,
    "erase_member": Role.ADMIN,
    "export_club": Role.ADMIN,
    "delete_club": Role.ADMIN,
}


def arguments(cast, name):
    return {}
