"""The environment variables that an operator may set. A bad value is refused by its name, and never echoed."""

import os
import re
from email.utils import parseaddr
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream
from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _pairs(text: str) -> dict[str, str]:
    parts = [item.partition("=") for item in _items(text)]
    if not all(key.strip() and value.strip() for key, _, value in parts):
        raise ValueError("It must be a list of name=value, with commas between")
    return {key.strip(): value.strip() for key, _, value in parts}


def _domains(text: str) -> list[str]:
    domains = [item.removeprefix("@") for item in _items(text.lower())]
    if not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", each) for each in domains):
        raise ValueError("It must be a list of whole domains, such as example.com, with commas between")
    return domains


def _site_url(url: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/*", url):
        raise ValueError("It must be an address with no path, such as https://benefits.example.com")
    return url.rstrip("/")


def _web_address(url: str) -> str:
    if not re.fullmatch(r"https?://\S+", url, re.IGNORECASE):
        raise ValueError("It must be an address that begins with https:// or http://")
    return url.rstrip("/")


def _proxy(address: str) -> str:
    """The server compares it with each connection's address as text, so a range or a name would never match."""
    try:
        return address if address == "*" else str(ip_address(address))
    except ValueError:
        raise ValueError("It must be one IP address, or * for any. A range or a host name cannot be used") from None


def _keys(keys: list[str]) -> list[str]:
    if not all(re.fullmatch(r"[\w-]{43}=", key, re.ASCII) for key in keys):
        raise ValueError("It must be keys from `rotate_ssn_key --print-key`, with commas between")
    return keys


def _sender(sender: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1]):
        raise ValueError("It must look like benefits@example.com or Benefits <benefits@example.com>")
    return sender


Items = Annotated[list[str], BeforeValidator(_items)]
Pairs = Annotated[dict[str, str], BeforeValidator(_pairs)]
Models = Annotated[Items, Field(min_length=1)]
WebAddress = Annotated[str, AfterValidator(_web_address), Field(repr=False)]
Secret = Annotated[str, Field(repr=False)]
# The upper bounds keep dates and timers from overflowing.
Duration = Annotated[int, Field(ge=1, le=100_000)]
Seconds = Annotated[float, Field(le=100_000, allow_inf_nan=False)]


class Environment(BaseSettings):
    """docs/settings.md says what each one means."""

    model_config = SettingsConfigDict(case_sensitive=True, enable_decoding=False, validate_default=False)

    BENEFITS_SITE_URL: Annotated[str, AfterValidator(_site_url)] = ""
    BENEFITS_HOSTS: Items = []
    BENEFITS_TRUSTED_PROXY: Annotated[str, AfterValidator(_proxy)] = ""
    BENEFITS_PROCESSES: Annotated[int, Field(ge=1, le=64)] = 2
    BENEFITS_THREADS: PositiveInt | None = None
    BENEFITS_DATA_DIR: Path | None = None
    BENEFITS_SECRET_KEY: Secret = ""
    BENEFITS_SSN_KEYS: Annotated[Items, AfterValidator(_keys), Field(repr=False)] = []
    BENEFITS_DEMO: bool = False
    BENEFITS_DEBUG: bool = False

    DATABASE_URL: Secret = ""
    BENEFITS_DATABASE_POOL: PositiveInt = 20
    BENEFITS_DATABASE_WAIT_SECONDS: Annotated[Seconds, Field(ge=1)] | None = None
    BENEFITS_TRANSCRIPT_DAYS: Duration = 90

    BENEFITS_EMAIL_URL: Secret = "smtp://localhost:25"
    BENEFITS_EMAIL_FROM: Annotated[str, AfterValidator(_sender)] = ""
    BENEFITS_EMAILS_PER_MINUTE: PositiveInt = 600

    BENEFITS_SIGN_IN_HOURS: Duration = 12
    BENEFITS_LINK_MINUTES: Duration = 15
    BENEFITS_CODE_DAYS: Annotated[int, Field(ge=1, le=90)] = 14
    BENEFITS_LINKS_PER_ADDRESS: PositiveInt = 5
    BENEFITS_LINKS_PER_CLIENT: PositiveInt = 1000
    BENEFITS_MESSAGES_PER_MINUTE: PositiveInt = 60
    BENEFITS_OIDC_ISSUER: WebAddress = ""
    BENEFITS_OIDC_CLIENT_ID: str = ""
    BENEFITS_OIDC_CLIENT_SECRET: Secret = ""
    BENEFITS_OIDC_ALGORITHM: str = "RS256"
    BENEFITS_OIDC_AUTH_METHOD: Literal["", "client_secret_basic", "client_secret_post"] = ""
    BENEFITS_OIDC_TRUSTED_DOMAINS: Annotated[list[str], BeforeValidator(_domains)] = []

    OPENAI_API_KEY: Secret = ""
    OPENAI_BASE_URL: WebAddress = ""
    BENEFITS_INTAKE_MODELS: Models = ["gpt-6-luna:low", "gpt-4o"]
    BENEFITS_ELECTIONS_MODELS: Models = ["gpt-6-sol:low", "gpt-5.1:low"]
    BENEFITS_MODEL_DEADLINE_SECONDS: Annotated[Seconds, Field(ge=0.1)] = 20
    BENEFITS_MODEL_PAUSE_SECONDS: Annotated[Seconds, Field(ge=0)] = 30

    BENEFITS_ANSWER_MODEL_DIR: Path = Path("~/.cache/benefits-guide/answer-model")

    BENEFITS_EXTRA_APPS: Items = []
    BENEFITS_EXTRA_FLOWS: Pairs = {}
    BENEFITS_EXTRA_URLS: Pairs = {}

    # The command line sets these for itself.
    BENEFITS_DEMO_FOLDER: str = ""
    BENEFITS_SERVING: str = ""
    BENEFITS_THROWAWAY: bool = False

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, values: dict[str, Any]) -> dict[str, Any]:
        """A variable that is set but blank counts as unset, as it does in a copied .env.example."""
        return {name: value.strip() for name, value in values.items() if value.strip()}

    @model_validator(mode="after")
    def _check_single_sign_on(self) -> Self:
        names = {"BENEFITS_OIDC_ISSUER", "BENEFITS_OIDC_CLIENT_ID", "BENEFITS_OIDC_CLIENT_SECRET"}
        if names & self.model_fields_set and (missing := names - self.model_fields_set):
            raise ValueError(f"Single sign-on also needs {' and '.join(sorted(missing))}")
        return self


def load(default_file: Path) -> Environment:
    # The file goes into the environment, since libraries read it too (HTTPS_PROXY, PGSSLROOTCERT), as may extra apps.
    for name, value in read_file(default_file).items():
        os.environ.setdefault(name, value)
    try:
        return Environment()
    except ValidationError as error:
        # The error's own text would quote the values.
        faults = ((*each["loc"][:1], each["msg"].removeprefix("Value error, ")) for each in error.errors())
        raise ImproperlyConfigured(" ".join(f"{': '.join(map(str, fault))}." for fault in faults)) from None


def read_file(default: Path) -> dict[str, str]:
    """Not by pydantic-settings' `env_file`, which skips a line that it cannot read and expands ${...} in a password."""
    chosen = os.environ.get("BENEFITS_ENV_FILE", "").strip()
    label = "The file that BENEFITS_ENV_FILE names" if chosen else f"The settings file {default}"
    # Some people give their virtual environment the name .env.
    if not chosen and (default.is_dir() or not os.path.lexists(default)):
        return {}
    try:
        with Path(chosen or default).expanduser().open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except OSError as error:
        raise ImproperlyConfigured(f"{label} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise ImproperlyConfigured(f"{label} cannot be read: save it as UTF-8.") from None
    for line in lines:
        text, number = line.original
        if line.error or (line.key and line.value is None) or "\0" in text:
            # The parser counts from any blank lines above.
            number += text.removesuffix(text.lstrip()).count("\n")
            raise ImproperlyConfigured(f"{label} cannot be read: line {number} must look like NAME=value.")
    return {line.key: line.value or "" for line in lines if line.key}


def require_extra(module: str, extra: str, reason: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f'{reason} needs the "{extra}" extra. In a checkout, install it with: pip install ".[{extra}]"'
        )
