from clubs.models import Role
from payouts.models import PayoutPlan
from payouts.rules.plan import Plan

RULES = {
    "payouts_calculator": "anyone",
    "deal_calculator": "anyone",
    "payout_plans": Role.ORGANIZER,
    "new_payout_plan": Role.ORGANIZER,
    "preview_payout_plan": Role.ORGANIZER,
    "payout_plan": Role.ORGANIZER,
    "copy_payout_plan": Role.ORGANIZER,
    "delete_payout_plan": Role.ORGANIZER,
}


def arguments(cast, name):
    return {"plan_id": PayoutPlan.objects.create(club=cast.club, name="Fridays", plan=Plan()).pk}
