import pytest
import torch
from torch import nn

from readroom.training.loop import Stage, Trainer, shuffled_batches


class Line(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(1, 8), nn.Dropout(0.2), nn.Linear(8, 1))

    def forward(self, x):
        return ((self.layers(x) - 3 * x) ** 2).mean()


def fit(folder, stop_after=None):
    trainer = Trainer(folder, seed=1)
    trainer.reseed()
    model, epochs = Line(), []

    def plan(rng):
        if len(epochs) == stop_after:
            raise KeyboardInterrupt
        epochs.append(1)
        return shuffled_batches(range(32), 4, rng)

    def collate(rows):
        return {"x": torch.tensor(rows)[:, None] / 32}

    def loss():
        return float(model(torch.ones(1, 1, device=trainer.accelerator.device)).detach())

    trainer.fit(
        model, Stage("line", 5, plan, collate, [{"params": list(model.parameters()), "lr": 0.05}], lambda: -loss(), 1)
    )
    return loss(), len(epochs)


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    unbroken, _ = fit(tmp_path / "a")
    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path / "b", stop_after=2)
    assert unbroken < 0.5
    assert fit(tmp_path / "b") == (unbroken, 3)
    assert fit(tmp_path / "b") == (unbroken, 0)
