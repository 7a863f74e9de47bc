"""Templates, style sheets and ES modules. Nothing here needs a build step."""
