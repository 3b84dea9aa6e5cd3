# Needs: about_answers

# %% [markdown]
# ## Your id
#
# Type your student id, or the email address that you hand in with, in quotes. Your numbers come
# from it, so settle on it before you start: another id gives other numbers. If it is not yours, you
# and the course staff are told when you hand in.

# %%
# BEGIN SOLUTION
student_id = "example-student"
# END SOLUTION
