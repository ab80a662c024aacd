from django.urls import re_path

from games.web.pages import book, common, guide, home, language, practice, review, screen, table

urlpatterns = [
    *home.urlpatterns,
    *table.urlpatterns,
    *screen.urlpatterns,
    *review.urlpatterns,
    *practice.urlpatterns,
    *guide.urlpatterns,
    *book.urlpatterns,
    *language.urlpatterns,
    re_path(r"^(?!api/|admin/)(?P<page>\w.*?)/$", common.without_slash),
]
