from payouts.models.plans import PayoutPlan

__all__ = ["PayoutPlan"]
