# Needs: about_traces

# %% [markdown]
# ## Every-visit Monte Carlo
#
# $V(s)$ is the mean of the returns from all visits to $s$.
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
#     V[0] = (12.9 + 10) / 2 = 11.45
#     V[1] = (11 + 4) / 2 = 7.5
#
#     Answer: [11.45, 7.5]

# %%
show_numbers("q3_every_visit", student_id)

# %%
# BEGIN SOLUTION
q3_every_visit = [5.4, 8.76, 6.3]
# END SOLUTION
