"""Video in, figures out. Imports no Django.

observe.observe(video, setup)      pixels -> Observation, which is stored with the run
unmarked.observe_unmarked(video, marks)   the same, finding whichever marks are left out
trials.read_trials(observation)    Observation -> Reading: one run's trials
agreement.agree(readings)          Readings of one configuration -> Result: figures and findings

`events`, `trials`, `agreement` and `corrections` load no decoder, so the web process can use them.
"""

# Raise this when the same video could give other figures. Publications record it.
VERSION = "4"
