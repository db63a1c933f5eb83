from enrollment.admin import (
    coverage,
    evidence,
    exports,
    life_events,
    model_calls,
    outbox,
    progress,
    questions,
    records,
    sessions,
    tasks,
)

__all__ = [
    "coverage",
    "evidence",
    "exports",
    "life_events",
    "model_calls",
    "outbox",
    "progress",
    "questions",
    "records",
    "sessions",
    "tasks",
]
