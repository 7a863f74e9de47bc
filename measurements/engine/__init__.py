"""Video in, figures out. Imports no Django.

observe.observe(video, setup)      pixels -> Observation, which is stored with the run
trials.read_trials(observation)    Observation -> Reading: one run's trials
agreement.agree(readings)          Readings of one configuration -> Result: figures and findings

Only `observe`, `pixels` and `video` load OpenCV or PyAV, so the web process can use the rest.
"""

# Raise this when the same video could give other figures. Publications record it.
VERSION = "1"
