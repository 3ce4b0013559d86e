-- Words for users are JSON, as engine/messages.py shapes it. A sentence that was stored becomes a literal.

UPDATE stages SET name = json_quote(name);
UPDATE groups SET name = json_quote(name);
UPDATE rounds SET report = (SELECT json_group_array(json_object('literal', value)) FROM json_each(report));

-- `changes` names the tables and columns of its own schema, and is translated when it is undone.
ALTER TABLE audit ADD COLUMN schema INTEGER NOT NULL DEFAULT 1;
UPDATE audit SET text = json_object('literal', text);

-- A placement puts an entrant in a group. A member is a person on an entrant's roster.

CREATE TABLE placements (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id   INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    adjustment TEXT NOT NULL,
    ended_as   TEXT NOT NULL,
    UNIQUE (group_id, entrant_id)
);
CREATE INDEX placements_by_entrant ON placements (entrant_id);
UPDATE sqlite_sequence SET name = 'placements' WHERE name = 'members';
INSERT INTO placements SELECT id, group_id, entrant_id, adjustment, ended_as FROM members;
DROP TABLE members;

CREATE TABLE members (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    user_id    INTEGER,
    -- Somebody who plays alone has their entrant's name and rating, and is its captain.
    name       TEXT,
    rating     INTEGER,
    role       TEXT NOT NULL DEFAULT 'captain',
    position   INTEGER NOT NULL DEFAULT 1,
    -- The row of one who has left the roster stays, for the games that they played.
    left_at    INTEGER
);
CREATE UNIQUE INDEX members_by_user ON members (user_id, event_id) WHERE left_at IS NULL;
CREATE INDEX members_by_entrant ON members (entrant_id);
CREATE INDEX members_by_event ON members (event_id);
INSERT INTO members (id, event_id, entrant_id, user_id)
SELECT id, event_id, id, user_id FROM entrants WHERE user_id IS NOT NULL;

CREATE TABLE entrants_2 (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id     INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    name         TEXT NOT NULL,
    rating       INTEGER,
    lot          INTEGER NOT NULL,
    status       TEXT NOT NULL,
    joined_stage INTEGER NOT NULL,
    joined_round INTEGER NOT NULL,
    queued       INTEGER NOT NULL,
    checked_in   INTEGER NOT NULL,
    away         TEXT NOT NULL,
    division     INTEGER,
    replaced_by  INTEGER,
    excused      INTEGER NOT NULL
);
-- Ids that were used once must never come back.
UPDATE sqlite_sequence SET name = 'entrants_2' WHERE name = 'entrants';
INSERT INTO entrants_2
SELECT id, event_id, name, rating, lot, status, joined_stage, joined_round, queued, checked_in, away, division,
    replaced_by, excused
FROM entrants;
DROP TABLE entrants;
ALTER TABLE entrants_2 RENAME TO entrants;
CREATE INDEX entrants_by_event ON entrants (event_id);

-- What the bot keeps in a server besides posts. `subject` is the id of the row that it is for.

CREATE TABLE resources (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    wanted     INTEGER NOT NULL,
    discord_id INTEGER
);
CREATE INDEX resources_by_subject ON resources (event_id, kind, subject);
INSERT INTO resources (event_id, kind, subject, wanted, discord_id)
SELECT event_id, 'thread', subject, channel_id IS (SELECT thread_id FROM matches WHERE id = subject), channel_id
FROM posts WHERE kind = 'thread' AND text = 'in its thread' ORDER BY id;

ALTER TABLE posts ADD COLUMN detail TEXT NOT NULL DEFAULT '""';
UPDATE posts SET kind = 'match', text = '' WHERE kind = 'thread' AND text = 'in its thread';
UPDATE posts SET
    text = iif(text = '', '""', json_object('literal', text)),
    detail = iif(problem IN ('', 'retired'), '""', json_object('literal', problem)),
    problem = CASE
        WHEN problem IN ('', 'retired') THEN problem
        WHEN problem = 'it was deleted' THEN 'deleted'
        WHEN problem = 'one post could not be made' THEN 'faulty'
        ELSE 'channel'
    END;
-- That staff was told is now read from the post itself.
UPDATE posts SET subject = (SELECT stage FROM events WHERE id = event_id) WHERE id IN (
    SELECT max(posts.id) FROM events JOIN posts ON event_id = events.id AND kind = 'preview'
    WHERE held = 'preview' GROUP BY events.id
);
UPDATE posts SET subject = -1 WHERE kind = 'preview' AND subject = 0
    AND (SELECT held != 'preview' OR stage FROM events WHERE id = event_id);
UPDATE posts SET kind = 'draft', subject = (SELECT stage FROM events WHERE id = event_id),
    part = coalesce((SELECT max(id) FROM posts AS own WHERE own.event_id = posts.event_id AND kind = 'round'), 0)
WHERE id IN (
    SELECT max(posts.id) FROM events JOIN posts ON event_id = events.id AND kind = 'staff'
    WHERE held = 'draft' AND instr(text, 'its draft waits') GROUP BY events.id
);

-- Matches

ALTER TABLE matches ADD COLUMN key TEXT NOT NULL DEFAULT '';
-- When it first had a result. For those that have one already, the nearest time that was kept.
ALTER TABLE matches ADD COLUMN settled_at INTEGER;
ALTER TABLE matches ADD COLUMN timer_at INTEGER;
-- A board of a match between teams names that match, and as JSON the member in each seat.
ALTER TABLE matches ADD COLUMN parent_id INTEGER;
ALTER TABLE matches ADD COLUMN line_up TEXT;
CREATE INDEX matches_by_parent ON matches (parent_id) WHERE parent_id IS NOT NULL;
UPDATE matches SET
    key = round || '.' || CASE
        WHEN (SELECT format FROM groups WHERE id = group_id) != 'knockout' THEN number
        WHEN label = 'Final' THEN 1
        WHEN label = 'Third place' THEN 2
        ELSE substr(label, length(rtrim(label, '0123456789')) + 1)
    END,
    label = json_quote(label),
    reasons = (SELECT json_group_array(json_object('literal', value)) FROM json_each(reasons)),
    settled_at = iif(result IS NULL, NULL, coalesce(
        (SELECT closed_at FROM rounds WHERE rounds.group_id = matches.group_id AND rounds.number = round),
        opened_at,
        (SELECT max(at) FROM audit WHERE audit.event_id = matches.event_id)
    )),
    timer_at = (
        SELECT events.timer_at FROM events WHERE id = event_id AND events.round = matches.round AND state = 'open'
    );
UPDATE matches SET due_at = min(timer_at, coalesce(due_at, timer_at)) WHERE timer_at IS NOT NULL;
ALTER TABLE matches DROP COLUMN thread_id;

-- Progress belongs to the group.

ALTER TABLE groups ADD COLUMN phase TEXT NOT NULL DEFAULT 'ready';
ALTER TABLE groups ADD COLUMN wait TEXT NOT NULL DEFAULT '';
UPDATE groups SET phase = CASE
    WHEN (SELECT finished FROM stages WHERE stages.event_id = groups.event_id AND number = stage) THEN 'finished'
    WHEN EXISTS (SELECT 1 FROM rounds WHERE group_id = groups.id AND state = 'open') THEN 'playing'
    -- A Feeder can also be behind its leagues without having been voided.
    WHEN (paused OR division < 2) AND (SELECT events.round > groups.round FROM events WHERE id = event_id) THEN 'void'
    ELSE 'ready'
END;
UPDATE groups SET round = (SELECT round FROM events WHERE id = event_id) WHERE phase = 'void';
UPDATE groups SET wait = CASE
    WHEN paused THEN iif(phase = 'void', 'voided', 'dead-end')
    WHEN EXISTS (SELECT 1 FROM rounds WHERE group_id = groups.id AND state = 'draft') THEN 'draft'
    WHEN phase != 'playing' THEN ''
    ELSE (SELECT iif(held = 'complete', 'next', iif(held LIKE 'round %', 'results', '')) FROM events WHERE id = event_id)
END WHERE phase != 'finished';
ALTER TABLE groups DROP COLUMN paused;

-- Whom the stage before last sent on. The first look at the event fills it in.
ALTER TABLE stages ADD COLUMN qualifiers TEXT;
ALTER TABLE stages DROP COLUMN finished;

ALTER TABLE events RENAME COLUMN forced TO request;
ALTER TABLE events ADD COLUMN wait TEXT NOT NULL DEFAULT '';
UPDATE events SET wait = iif(
    (SELECT instr(text, 'cannot open') FROM audit WHERE event_id = events.id ORDER BY id DESC LIMIT 1),
    'no-draw', 'undone'
) WHERE paused;
UPDATE events SET wake_at = 0 WHERE status = 'live' AND id IN (
    SELECT event_id FROM groups WHERE format IN ('knockout', 'vtes-final')
);
ALTER TABLE events DROP COLUMN round;
ALTER TABLE events DROP COLUMN paused;
ALTER TABLE events DROP COLUMN held;
ALTER TABLE events DROP COLUMN timer_at;
