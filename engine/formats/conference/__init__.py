"""Divisions of leagues, with promotion and relegation."""
