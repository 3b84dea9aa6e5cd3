# %% [markdown] tags=["notebook"]
# # Studies
#
# A study runs **your** functions, and is not graded. Each takes a few seconds, and hides what your
# functions print.
