"""Correcting an annotated document, and laying it out for the person who does so."""
