import os

os.environ["BENEFITS_THROWAWAY"] = "1"
os.environ["BENEFITS_DEMO"] = "1"

from benefits_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Only the live test may reach a real model, and it asks for the key by this name.
LIVE_OPENAI_API_KEY, OPENAI_API_KEY = OPENAI_API_KEY, ""  # noqa: F405
