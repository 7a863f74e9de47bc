"""Log lines as JSON."""

import json
import logging
from datetime import UTC, datetime


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        line |= {name: getattr(record, name) for name in ("run", "job", "attempt") if hasattr(record, name)}
        if match := getattr(getattr(record, "request", None), "resolver_match", None):
            line["route"] = match.route
            if "runs/" in match.route and str(run := next(iter(match.kwargs.values()), "")).isdecimal():
                line["run"] = int(run)  # type: ignore[assignment]
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)
