from django.urls import path, re_path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from games.web.pages import book, common, guide, home, review, screen, table

catalogue = cache_control(private=True, max_age=3600)(JavaScriptCatalog.as_view(packages=["frontend"]))

urlpatterns = [
    *home.urlpatterns,
    *table.urlpatterns,
    *screen.urlpatterns,
    *review.urlpatterns,
    *guide.urlpatterns,
    *book.urlpatterns,
    path("jsi18n", catalogue, name="javascript-catalog"),
    re_path(r"^(?!api/|admin/)(?P<page>\w.*?)/$", common.without_slash),
]
