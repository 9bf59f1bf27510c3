"""gridjudge: an online-judge style grader."""
