from django.db import models


class ModelCall(models.Model):
    """One request to a language model. It holds no text, and nothing that leads to a person."""

    class Purpose(models.TextChoices):
        READ = "read", "Reading"
        SUMMARY = "summary", "Summary"
        JUDGE = "judge", "Grading"

    class Outcome(models.TextChoices):
        USED = "used", "Used"
        ASKED_FIRST = "asked_first", "Asked first"
        REPLACED = "replaced", "Wording withheld"
        INVALID_ARGUMENTS = "invalid_arguments", "Invalid arguments"
        UNKNOWN_TOOL = "unknown_tool", "Tool not offered"
        REFUSED = "refused", "The model refused"
        CUT_OFF = "cut_off", "Cut off"
        UNREADABLE = "unreadable", "Unreadable reply"
        TIMEOUT = "timeout", "Timed out"
        NO_CONNECTION = "no_connection", "No connection"
        RATE_LIMITED = "rate_limited", "Rate limited"
        NO_QUOTA = "no_quota", "Out of quota"
        SERVER_ERROR = "server_error", "Server error"
        BAD_KEY = "bad_key", "Key not accepted"
        NO_SUCH_MODEL = "no_such_model", "No such model"
        BAD_REQUEST = "bad_request", "Request not accepted"

    at = models.DateTimeField("time", db_index=True)
    flow = models.CharField(max_length=40)
    step = models.CharField(max_length=40)
    purpose = models.CharField(max_length=10, choices=Purpose)
    model = models.CharField(max_length=200)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    milliseconds = models.PositiveIntegerField(default=0)
    outcome = models.CharField(max_length=20, choices=Outcome)

    def __str__(self) -> str:
        return f"{self.model} at {self.step}"
