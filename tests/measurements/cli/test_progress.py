from rich.progress import Progress

from measurements.cli.progress import progress_bar


def test_the_bar_names_the_search_and_each_pass(monkeypatch):
    bars = []
    monkeypatch.setattr(Progress, "start", lambda bar: bars.append(bar))

    def shown():
        [task] = bars[0].tasks
        return task.description, task.completed, task.total

    with progress_bar("Measuring", before="Finding marks") as progress:
        assert shown() == ("Finding marks", 0, None)
        progress(0)
        progress(0.9)
        assert shown() == ("Measuring", 0.9, 1)
        progress(0.1)
        assert shown() == ("Measuring, try 2", 0.1, 1)
