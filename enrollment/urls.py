from django.urls import path

from enrollment.views import chat

urlpatterns = [
    path("chat/", chat.home, name="chat"),
    path("chat/<uuid:key>/", chat.home, name="chat-session"),
]
