BEGIN TRANSACTION;
CREATE TABLE answers (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    question   INTEGER NOT NULL,
    seen_by    TEXT NOT NULL,
    text       TEXT NOT NULL,
    UNIQUE (entrant_id, question)
);
CREATE TABLE audit (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    at       INTEGER NOT NULL,
    user_id  INTEGER,
    text     TEXT NOT NULL,
    changes  TEXT
, schema INTEGER NOT NULL DEFAULT 1);
INSERT INTO "audit" VALUES(1,1,1767225600,1456074443980800022,'{"literal":"Staff created League."}',NULL,1);
INSERT INTO "audit" VALUES(2,1,1767225600,1456074443980800022,'{"literal":"The setting draw_points is now ½."}','[["events", 1, {"settings": "{\"pace\":\"dates\",\"rhythm\":\"weekly\",\"time_zone\":\"Europe/Paris\",\"rounds\":0,\"unreported\":\"forfeit\",\"confirm_minutes\":1440,\"review_minutes\":3,\"round_minutes\":0,\"cap\":0,\"check_in\":\"off\",\"check_in_minutes\":60,\"drafts\":false,\"threads\":false,\"reminders\":true,\"no_show_limit\":3,\"win_points\":\"2\",\"draw_points\":\"1\",\"loss_points\":\"0\",\"draws\":true,\"score\":\"Goals\",\"max_score\":999,\"legs\":1,\"side_rule\":\"alternate\",\"sides\":[],\"courts\":[],\"tiebreaks\":[\"score made\",\"score difference\",\"head to head\",\"wins\"],\"void_drops\":false,\"league_size\":3,\"seasons\":0,\"break_dates\":1,\"recent_rounds\":2,\"inactive_after\":3}", "wake_at": 1767290400}, {"settings": "{\"pace\":\"dates\",\"rhythm\":\"weekly\",\"time_zone\":\"Europe/Paris\",\"rounds\":0,\"unreported\":\"forfeit\",\"confirm_minutes\":1440,\"review_minutes\":3,\"round_minutes\":0,\"cap\":0,\"check_in\":\"off\",\"check_in_minutes\":60,\"drafts\":false,\"threads\":false,\"reminders\":true,\"no_show_limit\":3,\"win_points\":\"2\",\"draw_points\":\"\u00bd\",\"loss_points\":\"0\",\"draws\":true,\"score\":\"Goals\",\"max_score\":999,\"legs\":1,\"side_rule\":\"alternate\",\"sides\":[],\"courts\":[],\"tiebreaks\":[\"score made\",\"score difference\",\"head to head\",\"wins\"],\"void_drops\":false,\"league_size\":3,\"seasons\":0,\"break_dates\":1,\"recent_rounds\":2,\"inactive_after\":3}", "wake_at": 1767225600}]]',1);
INSERT INTO "audit" VALUES(3,1,1767225600,1456074443980800028,'{"literal":"⟦1⟧ joined."}',NULL,1);
INSERT INTO "audit" VALUES(4,1,1767225600,1456074443980800031,'{"literal":"⟦2⟧ joined."}',NULL,1);
INSERT INTO "audit" VALUES(5,1,1767225600,1456074443980800034,'{"literal":"⟦3⟧ joined."}',NULL,1);
INSERT INTO "audit" VALUES(6,1,1767225600,1456074443980800037,'{"literal":"⟦4⟧ joined."}',NULL,1);
INSERT INTO "audit" VALUES(7,1,1767225600,1456074443980800040,'{"literal":"⟦5⟧ joined."}',NULL,1);
INSERT INTO "audit" VALUES(8,1,1767225600,1456074443980800043,'{"literal":"⟦6⟧ joined."}',NULL,1);
INSERT INTO "audit" VALUES(9,1,1767225600,1456074443980800046,'{"literal":"⟦7⟧ joined."}',NULL,1);
INSERT INTO "audit" VALUES(10,1,1767376800,NULL,'{"literal":"Season 1 began."}',NULL,1);
INSERT INTO "audit" VALUES(11,1,1767376800,NULL,'{"literal":"Round 1 opened with 3 matches."}',NULL,1);
INSERT INTO "audit" VALUES(12,1,1767376800,1456074443980800037,'{"literal":"⟦4⟧ reported round 1: ⟦5⟧ beat ⟦4⟧ 4–1."}',NULL,1);
INSERT INTO "audit" VALUES(13,1,1767376800,1456074443980800040,'{"literal":"⟦5⟧ disputed round 1, ⟦4⟧ vs ⟦5⟧."}',NULL,1);
INSERT INTO "audit" VALUES(14,1,1767376800,1456074443980800022,'{"literal":"Staff set round 1: ⟦4⟧ beat ⟦5⟧ 6–0."}','[["matches", 1, {"state": "open", "result": null}, {"state": "done", "result": "{\"places\":[1,2],\"scores\":[6,0]}"}], ["posts", 7, null, {"id": 7, "event_id": 1, "guild_id": 1456074443980800017, "channel_id": 1456074443980800020, "kind": "notice", "subject": 1, "part": 2, "text": "Staff set round 1: \u27e64\u27e7 beat \u27e65\u27e7 6\u20130.", "mentions": "[4,5]", "undone": 0, "key": "196825314a44", "wanted": 1, "shown": 0, "message_id": null, "tried_at": null, "attempts": 0, "retry_at": null, "problem": ""}]]',1);
INSERT INTO "audit" VALUES(15,1,1767376800,1456074443980800028,'{"literal":"⟦1⟧ reported round 1: ⟦1⟧ beat ⟦2⟧ 2–0."}',NULL,1);
INSERT INTO "audit" VALUES(16,1,1767376800,1456074443980800031,'{"literal":"⟦2⟧ confirmed round 1: ⟦1⟧ beat ⟦2⟧ 2–0."}',NULL,1);
INSERT INTO "audit" VALUES(17,1,1767376800,1456074443980800034,'{"literal":"⟦3⟧ reported round 1: ⟦7⟧ beat ⟦3⟧ 6–3."}',NULL,1);
INSERT INTO "audit" VALUES(18,1,1767376800,1456074443980800046,'{"literal":"⟦7⟧ confirmed round 1: ⟦7⟧ beat ⟦3⟧ 6–3."}',NULL,1);
INSERT INTO "audit" VALUES(19,1,1767981600,NULL,'{"literal":"Round 1 closed."}',NULL,1);
INSERT INTO "audit" VALUES(20,1,1767981600,NULL,'{"literal":"Round 2 opened with 3 matches."}',NULL,1);
INSERT INTO "audit" VALUES(21,1,1767981600,1456074443980800040,'{"literal":"⟦5⟧ reported round 2: ⟦6⟧ beat ⟦5⟧ 5–3."}',NULL,1);
INSERT INTO "audit" VALUES(22,1,1767981600,1456074443980800043,'{"literal":"⟦6⟧ disputed round 2, ⟦5⟧ vs ⟦6⟧."}',NULL,1);
INSERT INTO "audit" VALUES(23,1,1767981600,1456074443980800022,'{"literal":"Staff set round 2: ⟦5⟧ beat ⟦6⟧ 3–1."}','[["matches", 3, {"state": "open", "result": null}, {"state": "done", "result": "{\"places\":[1,2],\"scores\":[3,1]}"}], ["posts", 14, null, {"id": 14, "event_id": 1, "guild_id": 1456074443980800017, "channel_id": 1456074443980800020, "kind": "notice", "subject": 3, "part": 2, "text": "Staff set round 2: \u27e65\u27e7 beat \u27e66\u27e7 3\u20131.", "mentions": "[5,6]", "undone": 0, "key": "17b831de770c", "wanted": 1, "shown": 0, "message_id": null, "tried_at": null, "attempts": 0, "retry_at": null, "problem": ""}]]',1);
INSERT INTO "audit" VALUES(24,1,1767981600,1456074443980800046,'{"literal":"⟦7⟧ reported round 2: ⟦1⟧ beat ⟦7⟧ 3–0."}',NULL,1);
INSERT INTO "audit" VALUES(25,1,1767981600,1456074443980800028,'{"literal":"⟦1⟧ confirmed round 2: ⟦1⟧ beat ⟦7⟧ 3–0."}',NULL,1);
INSERT INTO "audit" VALUES(26,1,1767981600,1456074443980800034,'{"literal":"⟦3⟧ reported round 2: ⟦2⟧ beat ⟦3⟧ 3–0."}',NULL,1);
INSERT INTO "audit" VALUES(27,1,1767981600,1456074443980800031,'{"literal":"⟦2⟧ confirmed round 2: ⟦2⟧ beat ⟦3⟧ 3–0."}',NULL,1);
INSERT INTO "audit" VALUES(28,1,1768586400,NULL,'{"literal":"Round 2 closed."}',NULL,1);
INSERT INTO "audit" VALUES(29,1,1768586400,NULL,'{"literal":"Round 3 opened with 3 matches."}',NULL,1);
INSERT INTO "audit" VALUES(30,1,1768586400,1456074443980800043,'{"literal":"⟦6⟧ reported round 3: ⟦4⟧ beat ⟦6⟧ 4–3."}',NULL,1);
INSERT INTO "audit" VALUES(31,1,1768586400,1456074443980800037,'{"literal":"⟦4⟧ disputed round 3, ⟦6⟧ vs ⟦4⟧."}',NULL,1);
INSERT INTO "audit" VALUES(32,1,1768586400,1456074443980800022,'{"literal":"Staff set round 3: ⟦6⟧ beat ⟦4⟧ 6–0."}','[["matches", 5, {"state": "open", "result": null}, {"state": "done", "result": "{\"places\":[1,2],\"scores\":[6,0]}"}], ["posts", 21, null, {"id": 21, "event_id": 1, "guild_id": 1456074443980800017, "channel_id": 1456074443980800020, "kind": "notice", "subject": 5, "part": 2, "text": "Staff set round 3: \u27e66\u27e7 beat \u27e64\u27e7 6\u20130.", "mentions": "[6,4]", "undone": 0, "key": "e70065025906", "wanted": 1, "shown": 0, "message_id": null, "tried_at": null, "attempts": 0, "retry_at": null, "problem": ""}]]',1);
INSERT INTO "audit" VALUES(33,1,1768586400,1456074443980800046,'{"literal":"⟦7⟧ reported round 3: ⟦7⟧ beat ⟦2⟧ 5–3."}',NULL,1);
INSERT INTO "audit" VALUES(34,1,1768586400,1456074443980800031,'{"literal":"⟦2⟧ confirmed round 3: ⟦7⟧ beat ⟦2⟧ 5–3."}',NULL,1);
INSERT INTO "audit" VALUES(35,1,1768586400,1456074443980800028,'{"literal":"⟦1⟧ reported round 3: ⟦3⟧ beat ⟦1⟧ 5–2."}',NULL,1);
INSERT INTO "audit" VALUES(36,1,1768586400,1456074443980800034,'{"literal":"⟦3⟧ confirmed round 3: ⟦3⟧ beat ⟦1⟧ 5–2."}',NULL,1);
INSERT INTO "audit" VALUES(37,1,1769191200,NULL,'{"literal":"Round 3 closed. Season 1 ended."}',NULL,1);
INSERT INTO "audit" VALUES(38,1,1769796000,NULL,'{"literal":"Season 2 began."}',NULL,1);
INSERT INTO "audit" VALUES(39,1,1769796000,NULL,'{"literal":"Round 1 opened with 3 matches."}',NULL,1);
INSERT INTO "audit" VALUES(40,1,1769796000,1466855482982400006,'{"literal":"⟦8⟧ joined."}',NULL,1);
INSERT INTO "audit" VALUES(41,1,1769796000,1456074443980800022,'{"literal":"Staff took ½ from the points of ⟦2⟧. Reason: Late"}','[["members", 14, {"adjustment": "0"}, {"adjustment": "-1/2"}], ["posts", 30, null, {"id": 30, "event_id": 1, "guild_id": 1456074443980800017, "channel_id": 1456074443980800020, "kind": "notice", "subject": 0, "part": 0, "text": "Staff took \u00bd from the points of \u27e62\u27e7. Reason: Late", "mentions": "[2]", "undone": 0, "key": "92f9f27eac94", "wanted": 1, "shown": 0, "message_id": null, "tried_at": null, "attempts": 0, "retry_at": null, "problem": ""}]]',1);
INSERT INTO "audit" VALUES(42,1,1769796000,1456074443980800022,'{"literal":"⟦9⟧ replaces ⟦3⟧."}','[["entrants", 9, null, {"id": 9, "event_id": 1, "user_id": null, "name": "Sub", "rating": null, "lot": 1379153383, "status": "active", "joined_stage": 0, "joined_round": 0, "queued": 0, "checked_in": 1, "away": "[]", "division": null, "replaced_by": null, "excused": 0}], ["entrants", 3, {"status": "active", "replaced_by": null}, {"status": "replaced", "replaced_by": 9}], ["members", 16, null, {"id": 16, "group_id": 4, "entrant_id": 9, "adjustment": "0", "ended_as": "active"}], ["matches", 20, {"seats": "[3,5]", "version": 0}, {"seats": "[9,5]", "version": 1}], ["posts", 31, null, {"id": 31, "event_id": 1, "guild_id": 1456074443980800017, "channel_id": 1456074443980800020, "kind": "notice", "subject": 0, "part": 0, "text": "\u27e69\u27e7 replaces \u27e63\u27e7. Round 1 is now \u27e69\u27e7 vs \u27e65\u27e7.", "mentions": "[9,5]", "undone": 0, "key": "7050aa647d93", "wanted": 1, "shown": 0, "message_id": null, "tried_at": null, "attempts": 0, "retry_at": null, "problem": ""}]]',1);
INSERT INTO "audit" VALUES(43,1,1769796000,1456074443980800022,'{"literal":"No round opens or closes from 1 March to 9 March 2026. Round 1 closes, and round 2 opens ⟦t:1770400800:F⟧."}','[["posts", 32, null, {"id": 32, "event_id": 1, "guild_id": 1456074443980800017, "channel_id": 1456074443980800020, "kind": "notice", "subject": 0, "part": 0, "text": "No round opens or closes from 1 March to 9 March 2026. Round 1 closes, and round 2 opens \u27e6t:1770400800:F\u27e7.", "mentions": "[1,2,4,5,6,7,8,9]", "undone": 0, "key": "f9c01c8f1465", "wanted": 1, "shown": 0, "message_id": null, "tried_at": null, "attempts": 0, "retry_at": null, "problem": ""}], ["events", 1, {"breaks": "[]"}, {"breaks": "[[\"2026-03-01\",\"2026-03-09\"]]"}]]',1);
INSERT INTO "audit" VALUES(44,1,1769796000,1456074443980800046,'{"literal":"⟦7⟧ reported round 1: ⟦7⟧ beat ⟦6⟧ 3–1."}',NULL,1);
INSERT INTO "audit" VALUES(45,1,1769796000,1456074443980800022,'["The setting {name} is now {value}.",{"name":"no_show_limit","value":"4"}]','[["events", 1, {"settings": "{\"pace\":\"dates\",\"rhythm\":\"weekly\",\"time_zone\":\"Europe/Paris\",\"rounds\":0,\"unreported\":\"forfeit\",\"confirm_minutes\":1440,\"review_minutes\":3,\"round_minutes\":0,\"cap\":0,\"check_in\":\"off\",\"check_in_minutes\":60,\"drafts\":false,\"threads\":false,\"reminders\":true,\"no_show_limit\":3,\"win_points\":\"2\",\"draw_points\":\"\u00bd\",\"loss_points\":\"0\",\"draws\":true,\"score\":\"Goals\",\"max_score\":999,\"legs\":1,\"side_rule\":\"alternate\",\"sides\":[],\"courts\":[],\"tiebreaks\":[\"score made\",\"score difference\",\"head to head\",\"wins\"],\"void_drops\":false,\"league_size\":3,\"seasons\":0,\"break_dates\":1,\"recent_rounds\":2,\"inactive_after\":3}", "wake_at": 1770400800}, {"settings": "{\"pace\":\"dates\",\"rhythm\":\"weekly\",\"time_zone\":\"Europe/Paris\",\"unreported\":\"forfeit\",\"confirm_minutes\":1440,\"review_minutes\":3,\"round_minutes\":0,\"cap\":0,\"check_in\":\"off\",\"check_in_minutes\":60,\"drafts\":false,\"threads\":false,\"reminders\":true,\"no_show_limit\":4,\"win_points\":\"2\",\"draw_points\":\"\u00bd\",\"loss_points\":\"0\",\"draws\":true,\"score\":\"Goals\",\"max_score\":999,\"legs\":1,\"side_rule\":\"alternate\",\"sides\":[],\"courts\":[],\"tiebreaks\":[\"score made\",\"score difference\",\"head to head\",\"wins\"],\"void_drops\":false,\"league_size\":3,\"seasons\":0,\"break_dates\":1,\"recent_rounds\":2,\"inactive_after\":3}", "wake_at": 1769796000}]]',2);
CREATE TABLE calls (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE,
    by_id    INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    at       INTEGER NOT NULL,
    judge_id INTEGER
);
CREATE TABLE challenges (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id  INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    by_id     INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    to_id     INTEGER REFERENCES entrants ON DELETE CASCADE,
    state     TEXT NOT NULL,
    made_at   INTEGER NOT NULL,
    ends_at   INTEGER NOT NULL
);
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    left_at  INTEGER NOT NULL
);
CREATE TABLE "entrants" (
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
, barred TEXT NOT NULL DEFAULT '', seed INTEGER, role TEXT NOT NULL DEFAULT '', team_id INTEGER REFERENCES entrants, captain INTEGER NOT NULL DEFAULT 0, position INTEGER NOT NULL DEFAULT 0, short INTEGER NOT NULL DEFAULT 0, listed INTEGER, same_as INTEGER, paused INTEGER NOT NULL DEFAULT 0, applicant INTEGER NOT NULL DEFAULT 0);
INSERT INTO "entrants" VALUES(1,1,'Ana',NULL,2638165931,'active',0,0,0,1,'[]',NULL,NULL,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
INSERT INTO "entrants" VALUES(2,1,'Bo',NULL,3170154201,'active',0,0,0,1,'[]',NULL,NULL,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
INSERT INTO "entrants" VALUES(3,1,'Chidi',NULL,3415773623,'replaced',0,0,0,1,'[]',NULL,9,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
INSERT INTO "entrants" VALUES(4,1,'Dara',NULL,5857652,'active',0,0,0,1,'[]',NULL,NULL,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
INSERT INTO "entrants" VALUES(5,1,'Emil',NULL,571910215,'active',0,0,0,1,'[]',NULL,NULL,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
INSERT INTO "entrants" VALUES(6,1,'Farah',NULL,368877692,'active',0,0,0,1,'[]',NULL,NULL,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
INSERT INTO "entrants" VALUES(7,1,'Goran',NULL,1458254092,'active',0,0,0,1,'[]',NULL,NULL,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
INSERT INTO "entrants" VALUES(8,1,'Zoë',NULL,3356651602,'active',2,1,0,1,'[]',NULL,NULL,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
INSERT INTO "entrants" VALUES(9,1,'Sub',NULL,1379153383,'active',0,0,0,1,'[]',NULL,NULL,0,'',NULL,'',NULL,0,0,0,NULL,NULL,0,0);
CREATE TABLE events (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    name          TEXT NOT NULL,
    format        TEXT NOT NULL,
    settings      TEXT NOT NULL,
    seed          INTEGER NOT NULL,
    organiser_id  INTEGER,
    staff_role_id INTEGER,
    status        TEXT NOT NULL,
    first_at      INTEGER,
    breaks        TEXT NOT NULL,
    channels      TEXT NOT NULL,
    stage         INTEGER NOT NULL,
    next_at       INTEGER,
    request        TEXT NOT NULL,
    checking_in   INTEGER NOT NULL,
    wake_at       INTEGER
, wait TEXT NOT NULL DEFAULT '', hitch TEXT NOT NULL DEFAULT '""', parent_id INTEGER, staff_channel_id INTEGER, private_thread INTEGER NOT NULL DEFAULT 0, judge_role_id INTEGER, required_role_id INTEGER, questions TEXT NOT NULL DEFAULT '[]', address TEXT, revision INTEGER NOT NULL DEFAULT 0);
INSERT INTO "events" VALUES(1,1456074443980800017,1456074443980800020,'League','conference','{"pace":"dates","rhythm":"weekly","time_zone":"Europe/Paris","unreported":"forfeit","confirm_minutes":1440,"review_minutes":3,"round_minutes":0,"cap":0,"check_in":"off","check_in_minutes":60,"drafts":false,"threads":false,"reminders":true,"no_show_limit":4,"win_points":"2","draw_points":"½","loss_points":"0","draws":true,"score":"Goals","max_score":999,"legs":1,"side_rule":"alternate","sides":[],"courts":[],"tiebreaks":["score made","score difference","head to head","wins"],"void_drops":false,"league_size":3,"seasons":0,"break_dates":1,"recent_rounds":2,"inactive_after":3}',2733073800989720573,1456074443980800022,NULL,'live',1767376800,'[["2026-03-01","2026-03-09"]]','[]',2,1770400800,'',0,1769796000,'','""',NULL,NULL,0,NULL,NULL,'[]',NULL,0);
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "facts" VALUES('commands','ccdf63afdf9e581aebba962c36aed8620a258d75ebcf1f78fe0c87a1ff1e64f5');
CREATE TABLE grants (
    resource_id INTEGER NOT NULL REFERENCES resources ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    sure        INTEGER NOT NULL,
    PRIMARY KEY (resource_id, user_id)
) WITHOUT ROWID;
CREATE TABLE groups (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id  INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    stage     INTEGER NOT NULL,
    name      TEXT NOT NULL,
    format    TEXT NOT NULL,
    division  INTEGER NOT NULL,
    up        INTEGER NOT NULL,
    down      INTEGER NOT NULL,
    round     INTEGER NOT NULL,
    rematches INTEGER NOT NULL
, phase TEXT NOT NULL DEFAULT 'ready', wait TEXT NOT NULL DEFAULT '', by_layout INTEGER NOT NULL DEFAULT 0);
INSERT INTO "groups" VALUES(1,1,1,'"Division 1"','round-robin',1,0,1,3,0,'finished','',0);
INSERT INTO "groups" VALUES(2,1,1,'"Feeder"','feeder',2,1,0,3,0,'finished','',0);
INSERT INTO "groups" VALUES(3,1,2,'"Division 1"','round-robin',1,0,1,1,0,'playing','',0);
INSERT INTO "groups" VALUES(4,1,2,'"Feeder"','feeder',2,1,0,1,0,'playing','',0);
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
CREATE TABLE matches (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id    INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    group_id    INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    round       INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    seats       TEXT NOT NULL,
    label       TEXT NOT NULL,
    choosing    INTEGER NOT NULL,
    state       TEXT NOT NULL,
    result      TEXT,
    reports     TEXT NOT NULL,
    disputed_by INTEGER,
    version     INTEGER NOT NULL,
    confirm_at  INTEGER,
    opened_at   INTEGER,
    deadline    INTEGER,
    extended    INTEGER NOT NULL,
    proposed_by INTEGER,
    proposed_at INTEGER,
    agreed_at   INTEGER,
    reminded    TEXT NOT NULL,
    due_at      INTEGER,
    reasons     TEXT NOT NULL, key TEXT NOT NULL DEFAULT '', settled_at INTEGER, timer_at INTEGER, parent_id INTEGER, line_up TEXT, gone TEXT NOT NULL DEFAULT '[]', away TEXT NOT NULL DEFAULT '[]', conceded TEXT NOT NULL DEFAULT '[]', walkover INTEGER NOT NULL DEFAULT 0, set_aside INTEGER NOT NULL DEFAULT 0, late_at INTEGER, alternatives TEXT NOT NULL DEFAULT '[]', here TEXT NOT NULL DEFAULT '[]', show_up_at INTEGER, board INTEGER NOT NULL DEFAULT 0, teams TEXT NOT NULL DEFAULT '[]', so_far TEXT NOT NULL DEFAULT '[]', by_policy INTEGER NOT NULL DEFAULT 0,
    UNIQUE (group_id, round, number)
);
INSERT INTO "matches" VALUES(1,1,1,1,1,'game','[4,5]','""',0,'done','{"places":[1,2],"scores":[6,0]}','[{"by":4,"result":{"places":[2,1],"scores":[1,4]}}]',5,2,NULL,1767376800,1767981600,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"Everybody meets once, in an order drawn at random."},{"literal":"Everybody meets once, in an order drawn at random."}]','1.1',1767981600,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(2,1,1,1,2,'bye','[6]','""',0,'done',NULL,'[]',NULL,0,NULL,1767376800,1767981600,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"With 3 players, each rests once a leg. A rest earns no points."}]','1.2',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(3,1,1,2,1,'game','[5,6]','""',0,'done','{"places":[1,2],"scores":[3,1]}','[{"by":5,"result":{"places":[2,1],"scores":[3,5]}}]',6,2,NULL,1767981600,1768586400,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"Everybody meets once, in an order drawn at random."},{"literal":"Everybody meets once, in an order drawn at random."}]','2.1',1768586400,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(4,1,1,2,2,'bye','[4]','""',0,'done',NULL,'[]',NULL,0,NULL,1767981600,1768586400,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"With 3 players, each rests once a leg. A rest earns no points."}]','2.2',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(5,1,1,3,1,'game','[6,4]','""',0,'done','{"places":[1,2],"scores":[6,0]}','[{"by":6,"result":{"places":[2,1],"scores":[3,4]}}]',4,2,NULL,1768586400,1769191200,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"Everybody meets once, in an order drawn at random."},{"literal":"Everybody meets once, in an order drawn at random."}]','3.1',1769191200,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(6,1,1,3,2,'bye','[5]','""',0,'done',NULL,'[]',NULL,0,NULL,1768586400,1769191200,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"With 3 players, each rests once a leg. A rest earns no points."}]','3.2',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(7,1,2,1,1,'game','[1,2]','""',0,'done','{"places":[1,2],"scores":[2,0]}','[{"by":1,"result":{"places":[1,2],"scores":[2,0]}},{"by":2,"result":{"places":[1,2],"scores":[2,0]}}]',NULL,1,NULL,1767376800,1767981600,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"The Feeder pairs from the bottom up. ⟦2⟧ was the lowest unpaired player, and you were the first above them whom they had not met."},{"literal":"The Feeder pairs from the bottom up. You were the lowest unpaired player, and ⟦1⟧ was the first above you whom you had not met."}]','1.1',1767981600,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(8,1,2,1,2,'game','[3,7]','""',0,'done','{"places":[2,1],"scores":[3,6]}','[{"by":3,"result":{"places":[2,1],"scores":[3,6]}},{"by":7,"result":{"places":[2,1],"scores":[3,6]}}]',NULL,1,NULL,1767376800,1767981600,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"The Feeder pairs from the bottom up. ⟦7⟧ was the lowest unpaired player, and you were the first above them whom they had not met."},{"literal":"The Feeder pairs from the bottom up. You were the lowest unpaired player, and ⟦3⟧ was the first above you whom you had not met."}]','1.2',1767981600,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(9,1,2,2,1,'game','[7,1]','""',0,'done','{"places":[2,1],"scores":[0,3]}','[{"by":7,"result":{"places":[2,1],"scores":[0,3]}},{"by":1,"result":{"places":[2,1],"scores":[0,3]}}]',NULL,1,NULL,1767981600,1768586400,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"The Feeder pairs from the bottom up. ⟦1⟧ was the lowest unpaired player, and you were the first above them whom they had not met."},{"literal":"The Feeder pairs from the bottom up. You were the lowest unpaired player, and ⟦7⟧ was the first above you whom you had not met."}]','2.1',1768586400,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(10,1,2,2,2,'game','[3,2]','""',0,'done','{"places":[2,1],"scores":[0,3]}','[{"by":3,"result":{"places":[2,1],"scores":[0,3]}},{"by":2,"result":{"places":[2,1],"scores":[0,3]}}]',NULL,1,NULL,1767981600,1768586400,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"The Feeder pairs from the bottom up. ⟦2⟧ was the lowest unpaired player, and you were the first above them whom they had not met."},{"literal":"The Feeder pairs from the bottom up. You were the lowest unpaired player, and ⟦3⟧ was the first above you whom you had not met."}]','2.2',1768586400,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(11,1,2,3,1,'game','[7,2]','""',0,'done','{"places":[1,2],"scores":[5,3]}','[{"by":7,"result":{"places":[1,2],"scores":[5,3]}},{"by":2,"result":{"places":[1,2],"scores":[5,3]}}]',NULL,1,NULL,1768586400,1769191200,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"The Feeder pairs from the bottom up. ⟦2⟧ was the lowest unpaired player, and you were the first above them whom they had not met."},{"literal":"The Feeder pairs from the bottom up. You were the lowest unpaired player, and ⟦7⟧ was the first above you whom you had not met."}]','3.1',1769191200,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(12,1,2,3,2,'game','[1,3]','""',0,'done','{"places":[2,1],"scores":[2,5]}','[{"by":1,"result":{"places":[2,1],"scores":[2,5]}},{"by":3,"result":{"places":[2,1],"scores":[2,5]}}]',NULL,1,NULL,1768586400,1769191200,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"The Feeder pairs from the bottom up. ⟦3⟧ was the lowest unpaired player, and you were the first above them whom they had not met. That passed over 2 players met more often."},{"literal":"The Feeder pairs from the bottom up. You were the lowest unpaired player, and ⟦1⟧ was the first above you whom you had not met. That passed over 2 players met more often."}]','3.2',1769191200,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(13,1,3,1,1,'game','[7,6]','""',0,'open',NULL,'[{"by":7,"result":{"places":[1,2],"scores":[3,1]}}]',NULL,1,1769882400,1769796000,1770400800,0,NULL,NULL,NULL,'[]',1769860800,'[{"literal":"Everybody meets once, in an order drawn at random."},{"literal":"Everybody meets once, in an order drawn at random."}]','1.1',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(14,1,3,1,2,'bye','[4]','""',0,'done',NULL,'[]',NULL,0,NULL,1769796000,1770400800,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"With 3 players, each rests once a leg. A rest earns no points."}]','1.2',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(15,1,3,2,1,'game','[6,4]','""',0,'fixture',NULL,'[]',NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"Everybody meets once, in an order drawn at random."},{"literal":"Everybody meets once, in an order drawn at random."}]','2.1',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(16,1,3,2,2,'bye','[7]','""',0,'fixture',NULL,'[]',NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"With 3 players, each rests once a leg. A rest earns no points."}]','2.2',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(17,1,3,3,1,'game','[4,7]','""',0,'fixture',NULL,'[]',NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"Everybody meets once, in an order drawn at random."},{"literal":"Everybody meets once, in an order drawn at random."}]','3.1',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(18,1,3,3,2,'bye','[6]','""',0,'fixture',NULL,'[]',NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,'[]',NULL,'[{"literal":"With 3 players, each rests once a leg. A rest earns no points."}]','3.2',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(19,1,4,1,1,'game','[1,2]','""',0,'open',NULL,'[]',NULL,0,NULL,1769796000,1770400800,0,NULL,NULL,NULL,'[]',1770098400,'[{"literal":"The Feeder pairs from the bottom up. ⟦2⟧ was the lowest unpaired player, and you were the first above them whom they had not met."},{"literal":"The Feeder pairs from the bottom up. You were the lowest unpaired player, and ⟦1⟧ was the first above you whom you had not met."}]','1.1',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
INSERT INTO "matches" VALUES(20,1,4,1,2,'game','[9,5]','""',0,'open',NULL,'[]',NULL,1,NULL,1769796000,1770400800,0,NULL,NULL,NULL,'[]',1770098400,'[{"literal":"The Feeder pairs from the bottom up. ⟦5⟧ was the lowest unpaired player, and you were the first above them whom they had not met."},{"literal":"The Feeder pairs from the bottom up. You were the lowest unpaired player, and ⟦3⟧ was the first above you whom you had not met."}]','1.2',NULL,NULL,NULL,NULL,'[]','[]','[]',0,0,NULL,'[]','[]',NULL,0,'[]','[]',0);
CREATE TABLE members (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    user_id    INTEGER,
    -- Somebody who plays alone has their entrant's name and rating, and is its captain.
    left_at    INTEGER
);
INSERT INTO "members" VALUES(1,1,1,1456074443980800028,NULL);
INSERT INTO "members" VALUES(2,1,2,1456074443980800031,NULL);
INSERT INTO "members" VALUES(3,1,3,1456074443980800034,NULL);
INSERT INTO "members" VALUES(4,1,4,1456074443980800037,NULL);
INSERT INTO "members" VALUES(5,1,5,1456074443980800040,NULL);
INSERT INTO "members" VALUES(6,1,6,1456074443980800043,NULL);
INSERT INTO "members" VALUES(7,1,7,1456074443980800046,NULL);
INSERT INTO "members" VALUES(8,1,8,1466855482982400006,NULL);
CREATE TABLE obstacles (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    key      TEXT NOT NULL,
    stands   INTEGER NOT NULL,
    recurs   INTEGER NOT NULL,
    UNIQUE (event_id, key)
);
CREATE TABLE placements (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id   INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    adjustment TEXT NOT NULL,
    ended_as   TEXT NOT NULL, placeless INTEGER NOT NULL DEFAULT 0, penalties TEXT NOT NULL DEFAULT '[]',
    UNIQUE (group_id, entrant_id)
);
INSERT INTO "placements" VALUES(1,1,4,'0','active',0,'[]');
INSERT INTO "placements" VALUES(2,1,6,'0','active',0,'[]');
INSERT INTO "placements" VALUES(3,1,5,'0','active',0,'[]');
INSERT INTO "placements" VALUES(4,2,7,'0','active',0,'[]');
INSERT INTO "placements" VALUES(5,2,1,'0','active',0,'[]');
INSERT INTO "placements" VALUES(6,2,2,'0','active',0,'[]');
INSERT INTO "placements" VALUES(7,2,3,'0','active',0,'[]');
INSERT INTO "placements" VALUES(8,3,6,'0','active',0,'[]');
INSERT INTO "placements" VALUES(9,3,4,'0','active',0,'[]');
INSERT INTO "placements" VALUES(10,3,7,'0','active',0,'[]');
INSERT INTO "placements" VALUES(11,4,5,'0','active',0,'[]');
INSERT INTO "placements" VALUES(12,4,1,'0','active',0,'[]');
INSERT INTO "placements" VALUES(13,4,3,'0','active',0,'[]');
INSERT INTO "placements" VALUES(14,4,2,'-1/2','active',0,'[]');
INSERT INTO "placements" VALUES(15,4,8,'0','active',0,'[]');
INSERT INTO "placements" VALUES(16,4,9,'0','active',0,'[]');
CREATE TABLE posts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    part       INTEGER NOT NULL,
    text       TEXT NOT NULL,
    mentions   TEXT NOT NULL,
    undone     INTEGER NOT NULL,
    key        TEXT NOT NULL,
    wanted     INTEGER NOT NULL,
    shown      INTEGER NOT NULL,
    message_id INTEGER,
    tried_at   INTEGER,
    attempts   INTEGER NOT NULL,
    retry_at   INTEGER,
    problem    TEXT NOT NULL
, detail TEXT NOT NULL DEFAULT '""', rests_on TEXT NOT NULL DEFAULT '', basis TEXT NOT NULL DEFAULT '{}', lapses_until INTEGER, digest TEXT NOT NULL DEFAULT '', covers TEXT NOT NULL DEFAULT '[]', passing INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, pinned INTEGER NOT NULL DEFAULT 0, laid_out INTEGER NOT NULL DEFAULT 0);
INSERT INTO "posts" VALUES(1,1,1456074443980800017,1456074443980800020,'card',0,0,'""','[]',0,'4d1390d4d9e4',20,19,1456074443980800025,1767225600,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(2,1,1456074443980800017,1456074443980800020,'stage',1,0,'""','[]',0,'eae3aee51a8e',1,1,1456708622745600000,1767376800,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(3,1,1456074443980800017,1456074443980800020,'round',1,0,'""','[1,2,3,7]',0,'1b89f42091b1',6,6,1456708622745600002,1767376800,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(4,1,1456074443980800017,1456074443980800020,'round',2,0,'""','[4,5,6]',0,'a3a37a0e00fc',5,5,1456708622745600003,1767376800,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(5,1,1456074443980800017,1456074443980800020,'report',1,1,'""','[5]',0,'257d99422c55',3,3,1456708622745600010,1767376800,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(6,1,1456074443980800017,1456074443980800020,'report',1,2,'""','[4,5]',0,'b0244e739742',2,2,1456708622745600013,1767376800,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(7,1,1456074443980800017,1456074443980800020,'notice',1,2,'{"literal":"Staff set round 1: ⟦4⟧ beat ⟦5⟧ 6–0."}','[4,5]',0,'196825314a44',1,1,1456708622745600017,1767376800,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(8,1,1456074443980800017,1456074443980800020,'report',7,1,'""','[2]',0,'5ca9a99600e9',2,2,1456708622745600021,1767376800,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(9,1,1456074443980800017,1456074443980800020,'report',8,1,'""','[7]',0,'ce6a58595083',2,2,1456708622745600027,1767376800,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(10,1,1456074443980800017,1456074443980800020,'round',3,0,'""','[7,1,3,2]',0,'0ed33a56f112',6,6,1459245337804800000,1767981600,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(11,1,1456074443980800017,1456074443980800020,'round',4,0,'""','[5,6,4]',0,'ead8b714923a',5,5,1459245337804800001,1767981600,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(12,1,1456074443980800017,1456074443980800020,'report',3,1,'""','[6]',0,'b76adb013372',3,3,1459245337804800005,1767981600,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(13,1,1456074443980800017,1456074443980800020,'report',3,2,'""','[5,6]',0,'c412096995ff',2,2,1459245337804800008,1767981600,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(14,1,1456074443980800017,1456074443980800020,'notice',3,2,'{"literal":"Staff set round 2: ⟦5⟧ beat ⟦6⟧ 3–1."}','[5,6]',0,'17b831de770c',1,1,1459245337804800012,1767981600,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(15,1,1456074443980800017,1456074443980800020,'report',9,1,'""','[1]',0,'c7c1ac405482',2,2,1459245337804800016,1767981600,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(16,1,1456074443980800017,1456074443980800020,'report',10,1,'""','[2]',0,'159e2a9738f0',2,2,1459245337804800022,1767981600,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(17,1,1456074443980800017,1456074443980800020,'round',5,0,'""','[7,2,1,3]',0,'0d9d1565d523',6,6,1461782052864000000,1768586400,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(18,1,1456074443980800017,1456074443980800020,'round',6,0,'""','[6,4,5]',0,'9f85d547c072',5,5,1461782052864000001,1768586400,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(19,1,1456074443980800017,1456074443980800020,'report',5,1,'""','[4]',0,'1608238d5ff9',3,3,1461782052864000005,1768586400,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(20,1,1456074443980800017,1456074443980800020,'report',5,2,'""','[6,4]',0,'c94f04916351',2,2,1461782052864000008,1768586400,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(21,1,1456074443980800017,1456074443980800020,'notice',5,2,'{"literal":"Staff set round 3: ⟦6⟧ beat ⟦4⟧ 6–0."}','[6,4]',0,'e70065025906',1,1,1461782052864000012,1768586400,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(22,1,1456074443980800017,1456074443980800020,'report',11,1,'""','[2]',0,'40692e1eb30e',2,2,1461782052864000016,1768586400,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(23,1,1456074443980800017,1456074443980800020,'report',12,1,'""','[3]',0,'abbecbb1c4a0',2,2,1461782052864000022,1768586400,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(24,1,1456074443980800017,1456074443980800020,'finish',1,0,'""','[]',0,'caf4a26f5936',1,1,1464318767923200000,1769191200,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(25,1,1456074443980800017,1456074443980800020,'stage',2,0,'""','[]',0,'83e8ede8fd4d',1,1,1466855482982400000,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(26,1,1456074443980800017,1456074443980800020,'notice',0,0,'{"literal":"Promoted to Division 1: ⟦7⟧"}','[7]',0,'064d089b717d',1,1,1466855482982400002,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(27,1,1456074443980800017,1456074443980800020,'notice',0,0,'{"literal":"Relegated to Feeder: ⟦5⟧"}','[5]',0,'8d2c286efb36',1,1,1466855482982400003,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(28,1,1456074443980800017,1456074443980800020,'round',7,0,'""','[1,2,3,5]',0,'623f92fe0d17',4,3,1466855482982400004,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(29,1,1456074443980800017,1456074443980800020,'round',8,0,'""','[7,6,4]',0,'c52beed59935',3,2,1466855482982400005,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(30,1,1456074443980800017,1456074443980800020,'notice',0,0,'{"literal":"Staff took ½ from the points of ⟦2⟧. Reason: Late"}','[2]',0,'92f9f27eac94',1,1,1466855482982400011,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(31,1,1456074443980800017,1456074443980800020,'notice',0,0,'{"literal":"⟦9⟧ replaces ⟦3⟧. Round 1 is now ⟦9⟧ vs ⟦5⟧."}','[9,5]',0,'7050aa647d93',1,1,1466855482982400014,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(32,1,1456074443980800017,1456074443980800020,'notice',0,0,'{"literal":"No round opens or closes from 1 March to 9 March 2026. Round 1 closes, and round 2 opens ⟦t:1770400800:F⟧."}','[1,2,4,5,6,7,8,9]',0,'f9c01c8f1465',1,1,1466855482982400017,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
INSERT INTO "posts" VALUES(33,1,1456074443980800017,1456074443980800020,'report',13,1,'""','[6]',0,'12523ef0cf68',1,1,1466855482982400021,1769796000,0,NULL,'','""','','{}',NULL,'','[]',0,0,0,0);
CREATE TABLE preferences (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    time_zone TEXT NOT NULL,
    dms       INTEGER NOT NULL,
    UNIQUE (guild_id, user_id)
);
INSERT INTO "preferences" VALUES(1,1456074443980800017,1456074443980800028,'',1);
CREATE TABLE rated_events (
    event_id  INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    list_id   INTEGER NOT NULL REFERENCES rating_lists ON DELETE CASCADE,
    title     TEXT NOT NULL,
    has_board INTEGER NOT NULL
);
CREATE TABLE rating_backlog (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    list_id INTEGER NOT NULL REFERENCES rating_lists ON DELETE CASCADE,
    since   INTEGER NOT NULL
);
CREATE TABLE rating_lists (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    UNIQUE (guild_id, game)
);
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
CREATE TABLE ratings (
    list_id INTEGER NOT NULL REFERENCES rating_lists ON DELETE CASCADE,
    person  INTEGER NOT NULL,
    figure  INTEGER NOT NULL,
    PRIMARY KEY (list_id, person)
) WITHOUT ROWID;
CREATE TABLE resources (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    wanted     INTEGER NOT NULL,
    discord_id INTEGER
, key TEXT NOT NULL DEFAULT '', state TEXT NOT NULL DEFAULT 'made', mark TEXT NOT NULL DEFAULT '', tried_at INTEGER, digest TEXT NOT NULL DEFAULT '');
CREATE TABLE rounds (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id  INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    group_id  INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    state     TEXT NOT NULL,
    seed      INTEGER NOT NULL,
    report    TEXT NOT NULL,
    memo      TEXT NOT NULL,
    closed_at INTEGER, basis TEXT NOT NULL DEFAULT '', per_post INTEGER NOT NULL DEFAULT 0, listed_days INTEGER NOT NULL DEFAULT 0,
    -- Whoever comes second in a race to open a round fails here.
    UNIQUE (group_id, number)
);
INSERT INTO "rounds" VALUES(1,1,2,1,'closed',1710988371,'[]','',1767981600,'',0,0);
INSERT INTO "rounds" VALUES(2,1,1,1,'closed',0,'[]','',1767981600,'',0,0);
INSERT INTO "rounds" VALUES(3,1,2,2,'closed',3751682346,'[]','',1768586400,'',0,0);
INSERT INTO "rounds" VALUES(4,1,1,2,'closed',0,'[]','',1768586400,'',0,0);
INSERT INTO "rounds" VALUES(5,1,2,3,'closed',2524681061,'[]','',1769191200,'',0,0);
INSERT INTO "rounds" VALUES(6,1,1,3,'closed',0,'[]','',1769191200,'',0,0);
INSERT INTO "rounds" VALUES(7,1,4,1,'open',2067926750,'[]','',NULL,'',0,0);
INSERT INTO "rounds" VALUES(8,1,3,1,'open',0,'[]','',NULL,'',0,0);
CREATE TABLE sanctions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    event_id   INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    entrant_id INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,
    level      TEXT NOT NULL,
    reason     TEXT NOT NULL,
    at         INTEGER NOT NULL
);
CREATE TABLE stages (
    id       INTEGER PRIMARY KEY,
    event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    rounds   INTEGER NOT NULL,
    qualifiers TEXT,
    UNIQUE (event_id, number)
);
INSERT INTO "stages" VALUES(1,1,1,'"Season 1"',3,NULL);
INSERT INTO "stages" VALUES(2,1,2,'"Season 2"',3,NULL);
CREATE TABLE upkeep (
    event_id INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    version  INTEGER NOT NULL,
    due_at   INTEGER
);
CREATE INDEX events_by_server ON events (guild_id, status);
CREATE INDEX events_awake ON events (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX events_coming ON events (next_at) WHERE next_at IS NOT NULL;
CREATE INDEX groups_by_stage ON groups (event_id, stage);
CREATE INDEX rounds_by_state ON rounds (event_id, state);
CREATE INDEX matches_by_state ON matches (event_id, state);
CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX posts_by_subject ON posts (event_id, kind, subject);
CREATE INDEX posts_pending ON posts (channel_id, id) WHERE shown < wanted AND problem = '';
CREATE INDEX audit_by_event ON audit (event_id);
CREATE INDEX audit_undoable ON audit (event_id, id) WHERE changes IS NOT NULL;
CREATE INDEX placements_by_entrant ON placements (entrant_id);
CREATE UNIQUE INDEX members_by_user ON members (user_id, event_id) WHERE left_at IS NULL;
CREATE INDEX members_by_entrant ON members (entrant_id);
CREATE INDEX members_by_event ON members (event_id);
CREATE INDEX entrants_by_event ON entrants (event_id);
CREATE INDEX resources_by_subject ON resources (event_id, kind, subject);
CREATE INDEX matches_by_parent ON matches (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX posts_resting ON posts (rests_on) WHERE rests_on != '';
CREATE INDEX posts_denied ON posts (channel_id, guild_id) WHERE problem = 'permission';
CREATE INDEX posts_unseen ON posts (event_id) WHERE kind = 'round' AND shown = 0;
CREATE INDEX posts_passing ON posts (event_id, kind) WHERE passing AND NOT removed;
CREATE INDEX matches_by_first ON matches (json_extract(seats, '$[0]'));
CREATE INDEX matches_by_second ON matches (json_extract(seats, '$[1]'));
CREATE INDEX matches_at_tables ON matches (event_id) WHERE json_array_length(seats) > 2;
CREATE INDEX matches_disputed ON matches (event_id) WHERE disputed_by IS NOT NULL;
CREATE INDEX entrants_by_team ON entrants (team_id) WHERE team_id IS NOT NULL;
CREATE INDEX invitations_by_event ON invitations (event_id);
CREATE INDEX invitations_by_team ON invitations (team_id);
CREATE INDEX invitations_by_person ON invitations (person_id);
CREATE INDEX entrants_by_name ON entrants (name COLLATE NOCASE);
CREATE INDEX matches_settled ON matches (event_id, settled_at) WHERE settled_at IS NOT NULL;
CREATE INDEX challenges_by_event ON challenges (event_id, state, ends_at);
CREATE INDEX challenges_by ON challenges (by_id);
CREATE INDEX challenges_to ON challenges (to_id);
CREATE INDEX rated_events_by_list ON rated_events (list_id);
CREATE INDEX rating_steps_in_order ON rating_steps (list_id, at);
CREATE INDEX rating_steps_by_person ON rating_steps (list_id, person, at, match_id, event_id);
CREATE INDEX rating_backlog_by_list ON rating_backlog (list_id);
CREATE INDEX answers_by_event ON answers (event_id, question);
CREATE INDEX sanctions_by_event ON sanctions (event_id);
CREATE INDEX sanctions_by_entrant ON sanctions (entrant_id);
CREATE INDEX calls_by_event ON calls (event_id);
CREATE INDEX calls_by_entrant ON calls (by_id);
CREATE INDEX upkeep_due ON upkeep (due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX events_by_address ON events (address) WHERE address IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',1);
INSERT INTO "sqlite_sequence" VALUES('posts',33);
INSERT INTO "sqlite_sequence" VALUES('audit',45);
INSERT INTO "sqlite_sequence" VALUES('entrants',9);
INSERT INTO "sqlite_sequence" VALUES('groups',4);
INSERT INTO "sqlite_sequence" VALUES('placements',16);
INSERT INTO "sqlite_sequence" VALUES('matches',20);
INSERT INTO "sqlite_sequence" VALUES('rounds',8);
INSERT INTO "sqlite_sequence" VALUES('members',8);
INSERT INTO "sqlite_sequence" VALUES('resources',0);
COMMIT;
PRAGMA application_id = 1380861003;
PRAGMA user_version = 10;
