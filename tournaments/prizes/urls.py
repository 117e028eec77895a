from django.urls import path

from tournaments.prizes import views

urlpatterns = [
    path("prizes/", views.prizes, name="prizes"),
    path("prizes/plan/", views.plan, name="event_plan"),
    path("prizes/typed/", views.type_prizes, name="type_prizes"),
    path("prizes/deal/", views.deal, name="deal"),
    path("prizes/deal/withdraw/", views.withdraw_deal, name="withdraw_deal"),
    path("players/<int:member_id>/pay-out/", views.pay_out, name="pay_out"),
]
