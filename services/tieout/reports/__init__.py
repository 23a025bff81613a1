"""Results as files: pages, Markdown and exports. The gateway serves them too, so none of this prints."""
