-- Who in a match has gone or will be away, as its players were last told, and who has been gone at any time.
ALTER TABLE matches ADD COLUMN gone TEXT NOT NULL DEFAULT '[]';
ALTER TABLE matches ADD COLUMN away TEXT NOT NULL DEFAULT '[]';
ALTER TABLE matches ADD COLUMN conceded TEXT NOT NULL DEFAULT '[]';
ALTER TABLE matches ADD COLUMN walkover INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN late_at INTEGER;

UPDATE matches SET walkover = 1
WHERE settled_at = opened_at AND reports = '[]' AND json_array_length(result, '$.scores') = 0
    AND (SELECT count(*) FROM json_each(result, '$.places') WHERE value) < 2
    AND NOT EXISTS (
        SELECT 1 FROM json_each(seats) AS seat JOIN entrants ON entrants.id = seat.value
        WHERE status = 'active' AND json_extract(result, '$.places[' || seat.key || ']') = 0
    );
UPDATE matches SET gone = (
    SELECT json_group_array(value) FROM json_each(seats)
    WHERE (SELECT status FROM entrants WHERE entrants.id = value) != 'active'
) WHERE state = 'open' OR walkover;
UPDATE matches SET conceded = gone WHERE gone != '[]' AND reports = '[]';
UPDATE matches SET away = (
    SELECT json_group_array(seat.value) FROM json_each(seats) AS seat WHERE EXISTS (
        SELECT 1 FROM entrants, json_each(entrants.away) AS missed WHERE entrants.id = seat.value
        AND missed.value = json_array((SELECT stage FROM groups WHERE groups.id = group_id), round)
    )
) WHERE state IN ('open', 'fixture') AND kind = 'game';

-- A Feeder that is under way keeps its order of sign-up for ties.
ALTER TABLE groups ADD COLUMN by_layout INTEGER NOT NULL DEFAULT 0;

-- A digest of the results from which a draft was drawn.
ALTER TABLE rounds ADD COLUMN basis TEXT NOT NULL DEFAULT '';

-- Why the last attempt to open a round failed.
ALTER TABLE events ADD COLUMN hitch TEXT NOT NULL DEFAULT '""';

-- A one-way mark of the account of somebody who deleted their data after staff had removed them.
ALTER TABLE entrants ADD COLUMN barred TEXT NOT NULL DEFAULT '';

-- The row that a notice speaks of, such as matches:12, and the values for which it is true.
ALTER TABLE posts ADD COLUMN rests_on TEXT NOT NULL DEFAULT '';
ALTER TABLE posts ADD COLUMN basis TEXT NOT NULL DEFAULT '{}';
ALTER TABLE posts ADD COLUMN lapses_until INTEGER;
-- A digest of what the message shows, so that an edit which would change nothing is not made.
ALTER TABLE posts ADD COLUMN digest TEXT NOT NULL DEFAULT '';
CREATE INDEX posts_resting ON posts (rests_on) WHERE rests_on != '';
CREATE INDEX posts_denied ON posts (channel_id, guild_id) WHERE problem = 'permission';
CREATE INDEX posts_unseen ON posts (event_id) WHERE kind = 'round' AND shown = 0;
