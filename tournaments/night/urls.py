from django.urls import path

from tournaments.night.views import bust_outs, ledger, paper, players, purchases

urlpatterns = [
    path("desk/", players.players, name="desk"),
    path("players/new/", purchases.walk_in, name="walk_in"),
    path("players/buy/<kind>/", purchases.sell_several, name="sell_several"),
    path("players/<int:member_id>/", players.player, name="player"),
    path("players/<int:member_id>/buy/<kind>/", purchases.sell, name="sell"),
    path("players/<int:member_id>/reserve/", purchases.reserve, name="reserve"),
    path("players/<int:member_id>/pay/", purchases.take_payment, name="take_payment"),
    path("players/<int:member_id>/bust-out/", bust_outs.bust_out, name="bust_out"),
    path("players/<int:member_id>/one-hand/", bust_outs.one_hand, name="one_hand"),
    path("finish/", bust_outs.finish, name="finish"),
    path("chips/", bust_outs.adjust_chips, name="adjust_chips"),
    path("cutoffs/", bust_outs.cutoffs, name="cutoffs"),
    path("ledger/", ledger.ledger, name="ledger"),
    path("ledger/undo/", ledger.undo, name="undo"),
    path("ledger/<int:line_id>/void/", ledger.void, name="void"),
    path("ledger/<int:line_id>/wrong-player/", ledger.wrong_player, name="wrong_player"),
    path("announcement/", paper.announcement, name="announcement"),
    path("entry-sheet/", paper.entry_sheet, name="entry_sheet"),
]
