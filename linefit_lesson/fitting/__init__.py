"""The fits and their uncertainties. Nothing here knows about pictures."""
