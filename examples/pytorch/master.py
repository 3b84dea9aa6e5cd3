# %% [markdown]
# # Q-networks in PyTorch
#
# A state is a vector of features. A batch of states is a float32 tensor of shape [batch, features].

# %%
import torch
from torch import nn

# %% [markdown]
# ## A network


# %%
class QNetwork(nn.Module):
    """Two linear layers, called `hidden` and `output`, with a ReLU between them."""

    def __init__(self, n_features, n_hidden, n_actions):
        super().__init__()
        # BEGIN SOLUTION
        self.hidden = nn.Linear(n_features, n_hidden)
        self.output = nn.Linear(n_hidden, n_actions)
        # END SOLUTION

    def forward(self, states):
        """Return the action values, of shape [batch, actions]."""
        # BEGIN SOLUTION
        return self.output(torch.relu(self.hidden(states)))
        # END SOLUTION


# %% [markdown]
# ## DQN's loss
#
# The target of a step is $r + \gamma \max_a Q_{target}(s', a)$, or $r$ if the step terminated.


# %%
def dqn_loss(network, target_network, states, actions, rewards, next_states, terminated, gamma):
    """Return the mean over the batch of (Q(s, a) - target)**2, as a tensor with a gradient.

    No gradient may flow into `target_network`. `actions`, `rewards` and `terminated` have the
    shape [batch], and hold integers, floats and booleans.
    """
    # BEGIN SOLUTION
    taken = network(states).gather(1, actions[:, None]).squeeze(1)
    best_next = target_network(next_states).max(dim=1).values.detach()
    targets = rewards + gamma * best_next * ~terminated
    return ((taken - targets) ** 2).mean()
    # END SOLUTION


# %% [markdown]
# ## One update


# %%
def update_step(network, optimizer, states, targets):
    """Take one step of `optimizer` on the mean squared error of network(states) from `targets`.

    The mean is over all entries. The function is called again and again on the same network.
    """
    # BEGIN SOLUTION
    loss = ((network(states) - targets) ** 2).mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    # END SOLUTION
