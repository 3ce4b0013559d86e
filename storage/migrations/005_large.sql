-- An entrant's matches, without reading all of a large group's. Tables are far fewer than duels, and are searched.
CREATE INDEX matches_by_first ON matches (json_extract(seats, '$[0]'));
CREATE INDEX matches_by_second ON matches (json_extract(seats, '$[1]'));
CREATE INDEX matches_at_tables ON matches (event_id) WHERE json_array_length(seats) > 2;
CREATE INDEX matches_disputed ON matches (event_id) WHERE disputed_by IS NOT NULL;
