from django.urls import path

from enrollment.views import chat, deductions, details, documents, home, proofs, statement, updates

urlpatterns = [
    path("benefits/", home.show, name="benefits"),
    path("benefits/begin/", home.begin, name="benefits-begin"),
    path("benefits/discard/", home.discard, name="benefits-discard"),
    path("chat/<uuid:key>/turn/", chat.take_turn, name="chat-turn"),
    path("chat/<uuid:key>/restart/", chat.restart, name="chat-restart"),
    path("chat/<uuid:key>/updates/", updates.refresh, name="chat-updates"),
    path("chat/<uuid:key>/", chat.show, name="chat-session"),
    path("chat/", chat.home, name="chat"),
    path("documents/<uuid:key>/", documents.show, name="document"),
    path("benefits/deductions/", deductions.show, name="deductions"),
    path("benefits/details/", details.edit, name="details"),
    path("benefits/proof/", proofs.page, name="proof"),
    path("benefits/proof/<uuid:key>/", proofs.download, name="proof-file"),
    path("benefits/proof/<uuid:key>/preview/", proofs.download, {"preview": True}, name="proof-preview"),
    path("statements/<slug:public_id>/", statement.show, name="statement"),
]
