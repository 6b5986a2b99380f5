"""JavaScript and TypeScript guards."""
