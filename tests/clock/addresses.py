from clock.models import SavedStructure
from clock.rules.ready_made import READY_MADE
from clubs.models import Role

RULES = {
    "planner": "anyone",
    "structure_tool": "anyone",
    "edit_rows": "anyone",
    "review_rows": "anyone",
    "chips_tool": "anyone",
    "save_structure": "signed in",
    "save_chips": "signed in",
    "structures": Role.ORGANIZER,
    "club_planner": Role.ORGANIZER,
    "new_structure": Role.ORGANIZER,
    "compare_structures": Role.ORGANIZER,
    "structure": Role.ORGANIZER,
    "edit_structure": Role.ORGANIZER,
    "delete_structure": Role.ORGANIZER,
    "chip_case": Role.ORGANIZER,
}


def arguments(cast, name):
    saved = SavedStructure.objects.create(
        club=cast.club, name="Fridays", stack=10_000, structure=READY_MADE[0].structure
    )
    return {"structure_id": saved.pk}


def foreign(cast):
    return {}
