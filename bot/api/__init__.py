"""What happens around each request to Discord: its rate limits, its failures, and whether it is up."""
