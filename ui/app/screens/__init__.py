"""One module, and one layout of the same name, for each screen."""
