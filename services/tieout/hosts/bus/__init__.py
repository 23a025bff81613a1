"""The NATS JetStream host."""
