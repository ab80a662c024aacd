from django.contrib import admin
from django.urls import include, path

from shutbox import health

urlpatterns = [
    path("api/v1/", include("games.web.api.root")),
    path("", include("games.web.urls")),
    *health.urlpatterns,
    path("admin/", admin.site.urls),
]
