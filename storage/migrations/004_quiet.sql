-- The channel or forum above an event that lives in a thread, and the channel for staff's notices.
ALTER TABLE events ADD COLUMN parent_id INTEGER;
ALTER TABLE events ADD COLUMN staff_channel_id INTEGER;

-- How many games each post of a round lists; 0 is as many as before this column.
ALTER TABLE rounds ADD COLUMN per_post INTEGER NOT NULL DEFAULT 0;

-- Further times that were offered with a proposal.
ALTER TABLE matches ADD COLUMN alternatives TEXT NOT NULL DEFAULT '[]';

-- The matches that the last lines of its text are about.
ALTER TABLE posts ADD COLUMN covers TEXT NOT NULL DEFAULT '[]';
-- It goes when the next round opens. What was posted before stays.
ALTER TABLE posts ADD COLUMN passing INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN laid_out INTEGER NOT NULL DEFAULT 0;
CREATE INDEX posts_passing ON posts (event_id, kind) WHERE passing AND NOT removed;

-- They held no place when the stage ended, whatever has become of them or their substitute since.
ALTER TABLE placements ADD COLUMN placeless INTEGER NOT NULL DEFAULT 0;
UPDATE placements SET placeless = 1 WHERE ended_as = 'replaced' OR ended_as = 'disqualified' AND EXISTS (
    SELECT 1 FROM entrants JOIN placements AS heir ON heir.entrant_id = replaced_by
    WHERE entrants.id = placements.entrant_id AND heir.group_id = placements.group_id
);
