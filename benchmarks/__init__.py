"""Speed figures for the manual. Run each from the checkout, as `python -m benchmarks.NAME`."""
