-- +goose Up
CREATE TABLE vpn_peers (
    router_id  TEXT PRIMARY KEY REFERENCES routers ON UPDATE CASCADE ON DELETE CASCADE,
    public_key TEXT NOT NULL,
    number     BIGINT NOT NULL UNIQUE
);
