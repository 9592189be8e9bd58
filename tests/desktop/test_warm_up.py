"""Loading the chest model before it is asked for."""

import pytest

from readroom.api import InputError, Job
from readroom_desktop.work import warm_up


@pytest.fixture
def warm(window, settle, qtbot, monkeypatch):
    def run():
        monkeypatch.setattr(warm_up, "IDLE_MS", 0)
        with qtbot.waitSignal(window.workbench.runner.worker.progressed):
            warm_up.WarmUp(window.workbench)
        settle()

    return run


@pytest.mark.parametrize(
    ("has_text", "has_study", "loaded"), [(False, False, [Job.DRAFT]), (True, True, [Job.DRAFT]), (True, False, [])]
)
def test_only_a_workspace_of_texts_goes_without(models, warm, drop, write, picture, has_text, has_study, loaded):
    if has_text:
        drop(write("a.txt", "肺に結節あり"))
    if has_study:
        drop(picture("a.png"))
    asked = []
    models.device = lambda job: asked.append(job) or "CPU"
    warm()
    assert asked == loaded


def test_a_model_that_cannot_be_loaded_troubles_nobody_yet(window, models, warm, told):
    def damaged(job):
        raise InputError("Damaged.")

    models.device = damaged
    warm()
    assert not told and not window.banners.notice.isVisible()
