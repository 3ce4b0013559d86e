-- The judges' desk: questions at sign-up, approval, judges, their calls and what they give.

ALTER TABLE events ADD COLUMN judge_role_id INTEGER;
ALTER TABLE events ADD COLUMN required_role_id INTEGER;
ALTER TABLE events ADD COLUMN questions TEXT NOT NULL DEFAULT '[]';
ALTER TABLE entrants ADD COLUMN applicant INTEGER NOT NULL DEFAULT 0;
ALTER TABLE placements ADD COLUMN penalties TEXT NOT NULL DEFAULT '[]';

CREATE TABLE answers (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    question   INTEGER NOT NULL,
    seen_by    TEXT NOT NULL,
    text       TEXT NOT NULL,
    UNIQUE (entrant_id, question)
);
CREATE INDEX answers_by_event ON answers (event_id, question);

CREATE TABLE sanctions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    level      TEXT NOT NULL,
    reason     TEXT NOT NULL,
    at         INTEGER NOT NULL
);
CREATE INDEX sanctions_by_event ON sanctions (event_id);
CREATE INDEX sanctions_by_entrant ON sanctions (entrant_id);

CREATE TABLE calls (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE,
    by_id    INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    at       INTEGER NOT NULL,
    judge_id INTEGER
);
CREATE INDEX calls_by_event ON calls (event_id);
CREATE INDEX calls_by_entrant ON calls (by_id);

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
