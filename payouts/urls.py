from django.urls import include, path

from payouts.views import calculators, plans

saved_plans = [
    path("", plans.plans, name="payout_plans"),
    path("new/", plans.new, name="new_payout_plan"),
    path("preview/", plans.preview, name="preview_payout_plan"),
    path("<int:plan_id>/", plans.edit, name="payout_plan"),
    path("<int:plan_id>/copy/", plans.copy, name="copy_payout_plan"),
    path("<int:plan_id>/delete/", plans.delete, name="delete_payout_plan"),
]

urlpatterns = [
    path("tools/payouts/", calculators.payouts, name="payouts_calculator"),
    path("tools/deal/", calculators.deal, name="deal_calculator"),
    path("clubs/<int:club_id>/payouts/", include(saved_plans)),
]
