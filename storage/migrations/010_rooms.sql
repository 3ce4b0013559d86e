-- Rooms and roles: what the reconciler has made, whom it has given a role, when it is due, and what stops it.

ALTER TABLE resources ADD COLUMN key TEXT NOT NULL DEFAULT '';
ALTER TABLE resources ADD COLUMN state TEXT NOT NULL DEFAULT 'made';
ALTER TABLE resources ADD COLUMN mark TEXT NOT NULL DEFAULT '';
ALTER TABLE resources ADD COLUMN tried_at INTEGER;
ALTER TABLE resources ADD COLUMN digest TEXT NOT NULL DEFAULT '';

CREATE TABLE grants (
    resource_id INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    sure        INTEGER NOT NULL,
    PRIMARY KEY (resource_id, user_id)
) WITHOUT ROWID;

CREATE TABLE upkeep (
    event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    version  INTEGER NOT NULL,
    due_at   INTEGER
);
CREATE INDEX upkeep_due ON upkeep (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE obstacles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    key      TEXT NOT NULL,
    stands   INTEGER NOT NULL,
    recurs   INTEGER NOT NULL,
    UNIQUE (event_id, key)
);
