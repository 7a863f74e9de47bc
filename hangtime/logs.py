"""Log lines as JSON."""

import json
import logging
import re
from datetime import UTC, datetime


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        line |= {name: getattr(record, name) for name in ("run", "job", "attempt") if hasattr(record, name)}
        request = getattr(record, "request", None)
        if request and (match := getattr(request, "resolver_match", None)):
            line["route"] = match.route
            if run := re.search(r"/runs/([0-9]{1,18})/", request.path):
                line["run"] = int(run[1])
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)
