from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from tournament.accounts import views
from tournament.accounts.forms import SignInForm
from tournament.web.access import anyone

urlpatterns = [
    path(
        "sign-in/",
        anyone(LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)),
        name="sign-in",
    ),
    path("sign-out/", anyone(LogoutView.as_view()), name="sign-out"),
    path("links/account/<str:secret>/", views.account_link, name="account-link"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("administration/", views.administration, name="administration"),
    path("administration/accounts/<int:user_id>/link/", views.new_link, name="account-new-link"),
    path("administration/accounts/<int:user_id>/email/", views.edit_email, name="account-email"),
    path("administration/accounts/<int:user_id>/suspend/", views.suspend, name="account-suspend"),
    path("administration/accounts/<int:user_id>/delete/", views.delete, name="account-delete"),
]
