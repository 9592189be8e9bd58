"""A bidirectional LSTM in a form that can be exported for sequences of any length."""

import torch
from torch import nn


class ExportedLSTM(nn.Module):
    """ONNX's own LSTM for one sequence, with 16-bit weights. Torch's would fix the sequence's length."""

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        self.layers, self.memory = lstm.num_layers, lstm.hidden_size

        def both_ways(name: str) -> torch.Tensor:
            gates = torch.stack([getattr(lstm, name + way).detach() for way in ("", "_reverse")]).chunk(4, 1)
            return torch.cat([gates[0], gates[3], gates[1], gates[2]], 1).half()

        for layer in range(self.layers):
            self.register_buffer(f"inputs{layer}", both_ways(f"weight_ih_l{layer}"))
            self.register_buffer(f"memory{layer}", both_ways(f"weight_hh_l{layer}"))
            self.register_buffer(
                f"biases{layer}", torch.cat([both_ways(f"bias_{of}_l{layer}") for of in ("ih", "hh")], 1)
            )

    def forward(self, steps: torch.Tensor) -> torch.Tensor:
        for layer in range(self.layers):
            weights = (self.get_buffer(f"{name}{layer}").float() for name in ("inputs", "memory", "biases"))
            steps = torch.onnx.ops.symbolic(
                "LSTM",
                (steps[:, None], *weights),
                {"direction": "bidirectional", "hidden_size": self.memory},
                dtype=steps.dtype,
                shape=(steps.shape[0], 2, 1, self.memory),
            ).flatten(1)
        return steps
