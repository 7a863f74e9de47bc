"""What a worker does with a job. All decoding happens in a child process, which may crash or hang alone."""
