"""Makes Whorl's archive, wheels and Debian packages from a build, with Python's own library."""
