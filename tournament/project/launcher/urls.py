from django.urls import path

from tournament.project.launcher import entry_views, phone_views

urlpatterns = [
    path("links/launcher/<str:secret>/", entry_views.launcher_link, name="launcher-link"),
    path("account/desk/", entry_views.current_desk, name="current-desk"),
    path("sign-in/forgotten/", entry_views.forgotten_password, name="forgotten-password"),
    path("demo/", entry_views.demo, name="demo"),
    path("administration/phones/", phone_views.phones, name="phones"),
    path("administration/phones/open/", phone_views.open_network, name="phones-open"),
    path("administration/phones/close/", phone_views.close_network, name="phones-close"),
    path("administration/phones/noted/", phone_views.accept_address, name="phones-noted"),
]
