from django.contrib import admin
from django.urls import path

from shutbox import health

urlpatterns = [*health.urlpatterns, path("admin/", admin.site.urls)]
