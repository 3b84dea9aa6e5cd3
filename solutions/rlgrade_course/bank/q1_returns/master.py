# Needs: about_traces

# %% [markdown]
# ## Returns
#
# $$G_t = r_t + \gamma G_{t+1}$$
#
# The return after the last step is 0.
#
# Give $[G_0, G_1, G_2, G_3]$ for your rewards $r_0$ to $r_3$.
#
# *Practice:*
#
#     gamma = 0.9
#     rewards: 3, 2, 10
#
#     G[0] = 3 + 0.9 × (2 + 0.9 × 10) = 12.9
#     G[1] = 2 + 0.9 × 10 = 11
#     G[2] = 10
#
#     Answer: [12.9, 11, 10]

# %%
show_numbers("q1_returns", student_id)

# %%
# BEGIN SOLUTION
q1_returns = [14, 15, 10, 5]
# END SOLUTION
