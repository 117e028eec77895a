from payouts.models.cashbook import Count, Means, Page, Payment, Purpose
from payouts.models.plans import PayoutPlan
from payouts.models.prizes import Deal, DealShare, Revision
from payouts.models.settling import Transfer

__all__ = [
    "Count",
    "Deal",
    "DealShare",
    "Means",
    "Page",
    "Payment",
    "PayoutPlan",
    "Purpose",
    "Revision",
    "Transfer",
]
