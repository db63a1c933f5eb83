from enrollment.admin import evidence, exports, model_calls, progress, questions, records, sessions

__all__ = ["evidence", "exports", "model_calls", "progress", "questions", "records", "sessions"]
