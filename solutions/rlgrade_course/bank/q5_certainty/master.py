# Needs: about_traces

# %% [markdown]
# ## Certainty equivalence
#
# Fit a model: $R(s)$ is the mean reward for leaving $s$, and $P(s' \mid s)$ is the share of the
# steps from $s$ that led to $s'$. A step to the end counts as a step from $s$. Then solve, exactly,
#
# $$V(s) = R(s) + \gamma \sum_{s'} P(s' \mid s)\, V(s')$$
#
# Begin with the state that depends on no other. Where $V(s)$ stands on both sides, solve for it: in
# the practice, $V(\text{s0}) = 4 + 0.9 (0.5 V(\text{s0}) + 0.5 \times 10)$ gives
# $0.55 V(\text{s0}) = 8.5$. There is one action, with weight 1, so the working writes $R(s)$ as
# `R[s, 0]` and $P(s' \mid s)$ as `P[s, 0, s′]`.
#
# Give $[V(\text{s0}), V(\text{s1}), V(\text{s2})]$.
#
# *Practice:*
#
#     gamma = 0.9
#     episode 1: s0 -(5)-> s0 -(3)-> s1 -(10)-> end
#
#     counts[0, 0] = 2
#     R[0, 0] = (5 + 3) / 2 = 4
#     counts[1, 0] = 1
#     R[1, 0] = 10 / 1 = 10
#     P[0, 0, 0] = 1 / 2 = 0.5
#     P[0, 0, 1] = 1 / 2 = 0.5
#     V[0] = 4 + 0.9 × (0.5 × 15.45 + 0.5 × 10) = 15.4545
#     V[1] = 10
#
#     Answer: [15.45, 10]

# %%
show_numbers("q5_certainty", student_id)

# %%
# BEGIN SOLUTION
q5_certainty = [4.5, 13.37, 6.3]
# END SOLUTION
