-- In an event for teams, a team is an entrant, and so is each of its members, who takes a seat on a board.
ALTER TABLE entrants ADD COLUMN role TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN team_id INTEGER REFERENCES entrants;
ALTER TABLE entrants ADD COLUMN captain INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN short INTEGER NOT NULL DEFAULT 0;
CREATE INDEX entrants_by_team ON entrants (team_id) WHERE team_id IS NOT NULL;

-- No release wrote these.
ALTER TABLE members DROP COLUMN name;
ALTER TABLE members DROP COLUMN rating;
ALTER TABLE members DROP COLUMN role;
ALTER TABLE members DROP COLUMN position;

CREATE TABLE invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    team_id    INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    person_id  INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    regular_id INTEGER,
    stage      INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    accepted   INTEGER NOT NULL
);
CREATE INDEX invitations_by_event ON invitations (event_id);
CREATE INDEX invitations_by_team ON invitations (team_id);
CREATE INDEX invitations_by_person ON invitations (person_id);

-- A board's number and the team in each of its seats, and the game points of a match that is under way.
ALTER TABLE matches ADD COLUMN board INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN teams TEXT NOT NULL DEFAULT '[]';
ALTER TABLE matches ADD COLUMN so_far TEXT NOT NULL DEFAULT '[]';
