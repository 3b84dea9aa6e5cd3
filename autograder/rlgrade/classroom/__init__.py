"""Grading a whole class. Each of these imports only from those below it.

run, mark, override, replay   one module for each command
grading/, pages/              running the grader; writing the files that people read
marking/, likeness/           merging markers' sheets; finding work that is alike
scores/                       from results and adjustments to each student's score
store/                        the out folder, and the migration of its earlier formats
exports/                      reading an export; `platforms/` has each platform's quirks
roster/                       students, submissions and gradebooks, as plain data
cells                         text, numbers and times as spreadsheets treat them
"""
