# Needs: credits

# %% [markdown]
# ## Writing answers
#
# Replace each `None` with your answer. An answer earns its points only if all of it is right.
#
# | asked for | write, for example |
# |---|---|
# | a number | `0.75`, `3/4`, `"3/4"`, `"0,75"` or `"75%"` |
# | several numbers | `[0.75, 2, "1/3"]` or `"0,75; 2; 1/3"`, in the order asked for |
# | options | `"X"`, `"X, Y"` or `["y", "x"]`, in any order and either case |
# | true or false | `[True, False]`, `["yes", "no"]` or `"TF"`, one for each statement |
#
# Letters and decimal commas need quotes. **Round to 2 decimals** unless a question says otherwise,
# and only at the end. A more exact value is right too, and a half may be rounded either way.
