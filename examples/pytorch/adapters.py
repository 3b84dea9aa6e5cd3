"""Tensors and networks from the numbers of each case, and results back from them."""

from types import SimpleNamespace

import torch


def floats(numbers):
    return torch.tensor(numbers, dtype=torch.float32)


def linear(w):
    """A network without a bias that computes states @ w.T."""
    network = torch.nn.Linear(w.shape[1], w.shape[0], bias=False)
    network.load_state_dict({"weight": floats(w)})
    return network


def gradient(network):
    found = network.weight.grad
    return torch.zeros_like(network.weight) if found is None else found


def QNetwork(cls, w1, b1, w2, b2):
    network = cls(w1.shape[1], len(b1), len(b2))
    given = {"hidden.weight": w1, "hidden.bias": b1, "output.weight": w2, "output.bias": b2}
    network.load_state_dict({name: floats(each) for name, each in given.items()})
    return SimpleNamespace(forward=lambda x: network(floats(x)))


def dqn_loss(function, w, w_target, x, actions, r, x_next, terminated, gamma):
    network, target_network = linear(w), linear(w_target)
    actions, terminated = torch.tensor(actions).long(), torch.tensor(terminated).bool()
    batch = floats(x), actions, floats(r), floats(x_next), terminated
    loss = function(network, target_network, *batch, gamma)
    loss.backward()
    return loss, gradient(network), gradient(target_network)


def update_step(function, w, x, targets, lr):
    network = linear(w)
    optimizer = torch.optim.SGD(network.parameters(), lr)
    for _ in range(2):  # only a second step shows whether old gradients are cleared
        function(network, optimizer, floats(x), floats(targets))
    return network.weight
