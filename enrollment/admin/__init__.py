from enrollment.admin import evidence, exports, progress, questions, records, sessions

__all__ = ["evidence", "exports", "progress", "questions", "records", "sessions"]
