-- +goose Up
-- The key leads with the router and the time, so a batch changes neighbouring rows and a chart reads
-- one range. device_id and profile_id refer to nothing: the past outlives both. They are empty for a
-- device that is not on record.
CREATE TABLE usage_hours (
    router_id  TEXT NOT NULL REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    -- The epoch second at which an hour of the router's zone starts.
    slot       BIGINT NOT NULL,
    device_id  TEXT NOT NULL,
    profile_id TEXT NOT NULL,
    rx         BIGINT NOT NULL,
    tx         BIGINT NOT NULL,
    ads        BIGINT NOT NULL,
    threats    BIGINT NOT NULL,
    PRIMARY KEY (router_id, slot, device_id, profile_id)
);

CREATE TABLE usage_days (
    router_id  TEXT NOT NULL REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    -- A date, counted in days from 1970-01-01, so that it stays one day when the zone changes.
    slot       BIGINT NOT NULL,
    device_id  TEXT NOT NULL,
    profile_id TEXT NOT NULL,
    rx         BIGINT NOT NULL,
    tx         BIGINT NOT NULL,
    ads        BIGINT NOT NULL,
    threats    BIGINT NOT NULL,
    PRIMARY KEY (router_id, slot, device_id, profile_id)
);

-- The last batch that was counted in each of a router's latest series.
CREATE TABLE usage_series (
    router_id TEXT NOT NULL REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    series    TEXT NOT NULL,
    number    BIGINT NOT NULL,
    position  BIGINT NOT NULL,
    PRIMARY KEY (router_id, series)
);

CREATE TABLE cap_warnings (
    router_id TEXT PRIMARY KEY REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    cycle     BIGINT NOT NULL,
    percent   BIGINT NOT NULL
);

-- A phone is registered for as long as its session lives.
CREATE TABLE phones (
    session_id TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    token      TEXT NOT NULL UNIQUE,
    kind       TEXT NOT NULL,
    registered BIGINT NOT NULL
);

CREATE TABLE muted_alerts (
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    topic      TEXT NOT NULL,
    PRIMARY KEY (account_id, topic)
);

-- Something that has begun on a router, of which the owner is told if it lasts.
CREATE TABLE incidents (
    router_id TEXT NOT NULL REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    topic     TEXT NOT NULL,
    since     BIGINT NOT NULL,
    told      BOOLEAN NOT NULL,
    PRIMARY KEY (router_id, topic)
);
CREATE INDEX incidents_due ON incidents (told, topic, since);
