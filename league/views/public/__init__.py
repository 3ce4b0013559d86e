"""An event as somebody outside the server may see it. Whatever is kept from them is left out here."""
