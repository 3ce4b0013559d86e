"""Each page's data. Its HTML and its JSON are both made from that, so the keys are public."""
