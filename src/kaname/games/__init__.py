"""Games: the protocol that the search relies on, and its implementations."""
