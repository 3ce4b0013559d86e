"""For whoever translates: `python -m translating` brings the catalogues up to date with the source."""
