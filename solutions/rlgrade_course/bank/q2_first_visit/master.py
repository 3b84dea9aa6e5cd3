# Needs: about_traces

# %% [markdown]
# ## First-visit Monte Carlo
#
# $V(s)$ is the mean of the returns from the first visit to $s$ in each episode that visits it.
#
# Give $[V(\text{s0}), V(\text{s1}), V(\text{s2})]$.
#
# *Practice:*
#
#     gamma = 0.9
#     episode 1: s0 -(3)-> s1 -(2)-> s0 -(10)-> end
#     episode 2: s1 -(4)-> end
#
#     episode 1: G[0] = 3 + 0.9 × (2 + 0.9 × 10) = 12.9
#     episode 1: G[1] = 2 + 0.9 × 10 = 11
#     episode 1: G[2] = 10
#     episode 2: G[0] = 4
#     V[0] = 12.9 / 1 = 12.9
#     V[1] = (11 + 4) / 2 = 7.5
#
#     Answer: [12.9, 7.5]

# %%
show_numbers("q2_first_visit", student_id)

# %%
# BEGIN SOLUTION
q2_first_visit = [8.8, 8.76, 6.3]
# END SOLUTION
