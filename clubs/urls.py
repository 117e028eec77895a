from django.urls import path

from clubs.views import accounts, clubs, roster

urlpatterns = [
    path("welcome/<secret>/", accounts.first_account, name="first_account"),
    path("sign-in/<int:user_id>/<secret>/", accounts.sign_in_once, name="sign_in_once"),
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("clubs/<int:club_id>/roster/", roster.roster, name="roster"),
    path("clubs/<int:club_id>/roster/<int:member_id>/", roster.member, name="member"),
    path(
        "clubs/<int:club_id>/roster/<int:member_id>/new-link/",
        roster.replace_link,
        name="replace_personal_link",
    ),
]
