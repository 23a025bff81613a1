"""What a question needs, and how far a passage supplies it. The retriever ranks by this, and the judge labels by it."""
