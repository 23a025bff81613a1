"""Made-up sentences, model-labelled, from which `resemblance` learns. A user can extend each list."""
