"""Which block and which method gets the next turn. docs/method-timed.md gives the policy."""
