from django.urls import path

from tournament.laptop.views import borrowing, entry, phones

urlpatterns = [
    path("links/launcher/<str:secret>/", entry.launcher_link, name="launcher-link"),
    path("account/desk/", entry.current_desk, name="current-desk"),
    path("sign-in/forgotten/", entry.forgotten_password, name="forgotten-password"),
    path("demo/", entry.demo, name="demo"),
    path("administration/phones/", phones.phones, name="phones"),
    path("administration/phones/open/", phones.open_network, name="phones-open"),
    path("administration/phones/close/", phones.close_network, name="phones-close"),
    path("administration/phones/noted/", phones.accept_address, name="phones-noted"),
    path("administration/borrow/", borrowing.borrow, name="borrow"),
    path("events/<slug:slug>/desk/give-back/", borrowing.give_back, name="give-back"),
    path("events/<slug:slug>/desk/keep-here/", borrowing.keep_here, name="keep-here"),
]
