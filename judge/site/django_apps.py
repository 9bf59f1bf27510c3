"""The settings that the models depend on. mypy reads these, and so does the command that writes a migration:

django-admin makemigrations site --settings judge.site.django_apps
"""

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "judge.site",
]
AUTH_USER_MODEL = "site.Person"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
