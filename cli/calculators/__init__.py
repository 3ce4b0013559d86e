"""Commands that work out a draw or standings, without a token or a database."""
