from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "games.push"
    label = "push"
    verbose_name = "Notifications"
