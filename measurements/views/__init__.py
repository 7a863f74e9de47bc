"""The pages: `public` for readers, `review` for editors, the rest for contributors."""
