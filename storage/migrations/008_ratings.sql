-- `listed` is the server's rating by which an entrant was seeded: 0 if they had none, and NULL if typed ones count.
-- `same_as` is shared by the entrants of somebody who has deleted their data, so that they stay one person.
ALTER TABLE entrants ADD COLUMN listed INTEGER;
ALTER TABLE entrants ADD COLUMN same_as INTEGER;
ALTER TABLE entrants ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
CREATE INDEX entrants_by_name ON entrants (name COLLATE NOCASE);

-- An archived thread is not known to the bot, so it has to remember that one was private.
ALTER TABLE events ADD COLUMN private_thread INTEGER NOT NULL DEFAULT 0;

-- For a ladder's season that is over: how many days without a game took a player off its list.
ALTER TABLE rounds ADD COLUMN listed_days INTEGER NOT NULL DEFAULT 0;

-- A draw that the policy gave to an unreported match was not played.
ALTER TABLE matches ADD COLUMN by_policy INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_settled ON matches (event_id, settled_at) WHERE settled_at IS NOT NULL;

-- On a ladder. One without a `to_id` is a place in the queue.
CREATE TABLE challenges (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id  INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    by_id     INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    to_id     INTEGER REFERENCES entrants ON DELETE CASCADE,
    state     TEXT NOT NULL,
    made_at   INTEGER NOT NULL,
    ends_at   INTEGER NOT NULL
);
CREATE INDEX challenges_by_event ON challenges (event_id, state, ends_at);
CREATE INDEX challenges_by ON challenges (by_id);
CREATE INDEX challenges_to ON challenges (to_id);

-- All that follows is derived from the events' settings and results.
CREATE TABLE rating_lists (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    UNIQUE (guild_id, game)
);
CREATE TABLE rated_events (
    event_id  INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    list_id   INTEGER NOT NULL REFERENCES rating_lists ON DELETE CASCADE,
    title     TEXT NOT NULL,
    has_board INTEGER NOT NULL
);
CREATE INDEX rated_events_by_list ON rated_events (list_id);

-- Somebody's skill after a match. A person goes by the id of their first entrant in the list's events, which is
-- negative once they have deleted their data.
CREATE TABLE rating_steps (
    match_id   INTEGER NOT NULL,
    list_id    INTEGER NOT NULL REFERENCES rating_lists ON DELETE CASCADE,
    person     INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    event_id   INTEGER NOT NULL,
    entrant_id INTEGER NOT NULL,
    side       INTEGER NOT NULL,
    place      INTEGER NOT NULL,
    outcome    TEXT NOT NULL,
    mean       REAL NOT NULL,
    deviation  REAL NOT NULL,
    figure     INTEGER NOT NULL,
    change     INTEGER NOT NULL,
    PRIMARY KEY (match_id, list_id, person)
) WITHOUT ROWID;
CREATE INDEX rating_steps_in_order ON rating_steps (list_id, at);
CREATE INDEX rating_steps_by_person ON rating_steps (list_id, person, at, match_id, event_id);

-- The figure of each person's latest step.
CREATE TABLE ratings (
    list_id INTEGER NOT NULL REFERENCES rating_lists ON DELETE CASCADE,
    person  INTEGER NOT NULL,
    figure  INTEGER NOT NULL,
    PRIMARY KEY (list_id, person)
) WITHOUT ROWID;

-- A list that has one of these is behind: its steps from that time on wait for a worker.
CREATE TABLE rating_backlog (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    list_id INTEGER NOT NULL REFERENCES rating_lists ON DELETE CASCADE,
    since   INTEGER NOT NULL
);
CREATE INDEX rating_backlog_by_list ON rating_backlog (list_id);
