"""The BiLSTM in PyTorch. Only `bilstm` imports this, once it knows that the `deep` extra is there."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from chartsift.ml.models import threads_for
from chartsift.ml.pretrained.embedding import best_device, seeded

SCORING_CELLS = 8_000_000  # inputs in one batch
NEGATIVES_PER_POSITIVE = 10  # drawn afresh for each epoch


class Network(nn.Module):
    """Reads an episode and those before it in both directions, then attends over them."""

    def __init__(self, inputs: int, hidden: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.project = nn.Linear(inputs, hidden)
        self.backwards = nn.LSTM(hidden, hidden, batch_first=True)
        self.forwards = nn.LSTM(hidden, hidden, batch_first=True)
        self.attention = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.Tanh(), nn.Linear(hidden, 1))
        self.output = nn.Linear(4 * hidden, 1)

    def forward(self, values: Tensor, rows: Tensor, lengths: Tensor, steps: int) -> Tensor:
        """Return a logit for each of `rows`, from the `lengths` rows of `values` that end with it."""
        step = torch.arange(steps, device=rows.device)
        real = step < lengths[:, None]
        # Newest first. Padding comes last in both directions, so it reaches nothing.
        history = values[rows[:, None] - torch.minimum(step, lengths[:, None] - 1)]
        projected = self.dropout(torch.relu(self.project(history)))
        turn = torch.where(real, lengths[:, None] - 1 - step, step)[..., None].expand_as(projected)
        onwards = self.forwards(projected.gather(1, turn))[0].gather(1, turn)
        states = torch.cat([onwards, self.backwards(projected)[0]], dim=2)
        weights = self.attention(states).masked_fill(~real[..., None], -torch.inf).softmax(dim=1)
        summary = torch.cat([(weights * states).sum(dim=1), states[:, 0]], dim=1)
        return self.output(self.dropout(summary)).squeeze(1)


def focal_loss(logits: Tensor, labels: Tensor, alpha: float, gamma: float) -> Tensor:
    """Cross-entropy, with less weight on the episodes that the network already gets right."""
    right = logits * (2 * labels - 1)
    weights = torch.where(labels > 0, alpha, 1 - alpha) * torch.exp(gamma * nn.functional.logsigmoid(-right))
    return -(weights * nn.functional.logsigmoid(right)).mean()


def _tensors(values: np.ndarray, lengths: np.ndarray, device: str) -> tuple[Tensor, Tensor]:
    """Move the inputs to the device, with asinh drawing in the long tails that would saturate the gates."""
    return torch.tensor(values, device=device).asinh_(), torch.tensor(lengths, device=device)


def fit(
    values: np.ndarray, lengths: np.ndarray, labels: np.ndarray, settings: dict[str, Any], seed: int
) -> dict[str, np.ndarray]:
    """Train a network, and return its weights as plain arrays."""
    device, random = best_device(), np.random.default_rng(seed)
    inputs, spans = _tensors(values, lengths, device)
    truth = torch.tensor(labels, dtype=torch.float32, device=device)
    positives, negatives = np.flatnonzero(labels == 1), np.flatnonzero(labels == 0)
    drawn = min(len(negatives), NEGATIVES_PER_POSITIVE * len(positives))
    batches = -(-(len(positives) + drawn) // settings["batch_size"])
    with seeded(seed), threads_for(values.size, "torch"):
        network = Network(values.shape[1], settings["hidden"], settings["dropout"]).to(device)
        optimiser = torch.optim.AdamW(network.parameters(), settings["learning_rate"], fused=device == "cuda")
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, settings["epochs"] * batches)
        for _ in range(settings["epochs"]):
            chosen = np.concatenate([positives, random.choice(negatives, drawn, replace=False)])
            for rows in torch.tensor(random.permutation(chosen), device=device).tensor_split(batches):
                logits = network(inputs, rows, spans[rows], settings["steps"])
                optimiser.zero_grad()
                focal_loss(logits, truth[rows], settings["alpha"], settings["gamma"]).backward()
                optimiser.step()
                schedule.step()
    return {name: weights.cpu().numpy() for name, weights in network.state_dict().items()}


def restore(weights: dict[str, np.ndarray]) -> Network:
    """Rebuild a network from the weights that `fit` returned, ready to score."""
    hidden, inputs = weights["project.weight"].shape
    with torch.device("meta"):
        network = Network(inputs, hidden)
    network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()}, assign=True)
    return network.eval()


@torch.inference_mode()
def score(weights: dict[str, np.ndarray], values: np.ndarray, lengths: np.ndarray, steps: int) -> np.ndarray:
    device = best_device()
    network = restore(weights).to(device)
    inputs, spans = _tensors(values, lengths, device)
    width = max(values.shape[1], 8 * network.project.out_features)
    batches = torch.arange(len(values), device=device).split(max(1, SCORING_CELLS // (steps * width)))
    with threads_for(values.size, "torch"):
        return (
            torch.cat([network(inputs, rows, spans[rows], steps) for rows in batches]).double().cpu().numpy()
        )
