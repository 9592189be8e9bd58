"""What `build.spec` needs, and the packaging of its folder for each system."""
