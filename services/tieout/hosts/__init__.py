"""The two places where agents run: one process, or NATS JetStream."""
