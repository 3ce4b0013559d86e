-- A public event's address on the web, and a mark of the latest change that its pages have to follow.

ALTER TABLE events ADD COLUMN address TEXT;
ALTER TABLE events ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX events_by_address ON events (address) WHERE address IS NOT NULL;
