# Needs: conventions, example_maze

# %% [markdown]
# ## Acting greedily
#
# $Q(s, a)$ is the expected return of taking $a$ in $s$. With $Q$ in hand, improving the policy
# needs no model. This is the step from prediction to control.
#
# $$\pi(s) = \operatorname{argmax}_a Q(s, a)$$
#
# In s2 the maze's three episodes value up at 1 and right at 3.2805, so the greedy policy walks past
# the near exit.


# %%
def greedy_policy(q):
    """Return actions[S]: for each state, an action (an int) with the highest value in q[S, A].

    Any action whose value is within 1e-5 of the best is right. Values may have any sign and size.
    """
    # BEGIN SOLUTION
    return np.argmax(q, axis=1)
    # END SOLUTION
