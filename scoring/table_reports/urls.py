from django.urls import path

from scoring.table_reports.views import setting, table_page

urlpatterns = [
    path("events/<slug:slug>/desk/settings/reporting/", setting.reporting, name="table-reporting"),
    path("events/<slug:slug>/desk/settings/reporting/renew/", setting.renew, name="table-codes-renew"),
    path("links/table/<str:secret>/", table_page.table_page, name="table-link"),
    path("links/table/<str:secret>/entries/", table_page.entries, name="table-entries"),
]
