"""The pages behind sign-in: `review`, `issues` and `entries` for editors, the rest for contributors too."""
