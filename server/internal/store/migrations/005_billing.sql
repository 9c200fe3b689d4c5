-- +goose Up
CREATE TABLE newsletter_readers (
    account_id TEXT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    since      BIGINT NOT NULL
);

CREATE TABLE mac_flags (
    mac            TEXT PRIMARY KEY,
    claimed_codes  TEXT NOT NULL,
    trial_consumed BOOLEAN NOT NULL,
    return_count   BIGINT NOT NULL,
    brand          TEXT NOT NULL,
    created        BIGINT NOT NULL
);

CREATE TABLE prices (
    id           TEXT PRIMARY KEY,
    product_id   TEXT NOT NULL,
    name         TEXT NOT NULL,
    description  TEXT NOT NULL,
    features     TEXT NOT NULL,
    permissions  TEXT NOT NULL,
    vpn_code     BOOLEAN NOT NULL,
    amount       BIGINT NOT NULL,
    currency     TEXT NOT NULL,
    billed_every TEXT NOT NULL,
    for_sale     BOOLEAN NOT NULL
);

CREATE TABLE customers (
    account_id   TEXT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    stripe_id    TEXT UNIQUE,
    balance      BIGINT NOT NULL,
    currency     TEXT NOT NULL,
    queued       BOOLEAN NOT NULL,
    due          BIGINT NOT NULL,
    lease_holder TEXT NOT NULL,
    lease_ends   BIGINT NOT NULL
);
CREATE INDEX customers_by_due ON customers (due);

CREATE TABLE subscriptions (
    id                 TEXT PRIMARY KEY,
    account_id         TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    router_id          TEXT REFERENCES routers ON UPDATE CASCADE ON DELETE SET NULL,
    status             TEXT NOT NULL,
    price_id           TEXT NOT NULL REFERENCES prices,
    scheduled_price_id TEXT REFERENCES prices,
    period_end         BIGINT NOT NULL,
    cancel_at          BIGINT NOT NULL,
    redeemed           BOOLEAN NOT NULL,
    payment_method     TEXT NOT NULL,
    card_brand         TEXT NOT NULL,
    card_digits        TEXT NOT NULL,
    grace_ends         BIGINT NOT NULL,
    stopped            BIGINT NOT NULL,
    orphaned           BOOLEAN NOT NULL,
    created            BIGINT NOT NULL
);
CREATE INDEX subscriptions_by_account ON subscriptions (account_id);
CREATE INDEX subscriptions_by_router ON subscriptions (router_id);

CREATE TABLE invoices (
    id         TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    status     TEXT NOT NULL,
    total      BIGINT NOT NULL,
    currency   TEXT NOT NULL,
    created    BIGINT NOT NULL
);
CREATE INDEX invoices_by_account ON invoices (account_id);

CREATE TABLE orders (
    id              TEXT PRIMARY KEY,
    account_id      TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    router_id       TEXT REFERENCES routers ON UPDATE CASCADE ON DELETE SET NULL,
    kind            TEXT NOT NULL,
    form            TEXT NOT NULL,
    onboarding      BOOLEAN NOT NULL,
    status          TEXT NOT NULL,
    price_id        TEXT NOT NULL,
    promotion_id    TEXT NOT NULL,
    subscription_id TEXT NOT NULL,
    mac             TEXT NOT NULL,
    stripe_id       TEXT NOT NULL,
    secret          TEXT NOT NULL,
    failures        BIGINT NOT NULL,
    created         BIGINT NOT NULL
);
CREATE INDEX orders_by_account ON orders (account_id, status);
CREATE INDEX orders_by_router ON orders (router_id);

CREATE TABLE redemption_codes (
    digest   TEXT PRIMARY KEY,
    type     TEXT NOT NULL,
    order_id TEXT REFERENCES orders ON DELETE SET NULL,
    created  BIGINT NOT NULL,
    consumed BIGINT NOT NULL
);
CREATE INDEX redemption_codes_by_order ON redemption_codes (order_id) WHERE order_id IS NOT NULL;

-- Whoever adds to a stock or takes from it locks its row here first.
CREATE TABLE stocks (
    type TEXT PRIMARY KEY
);
INSERT INTO stocks (type) VALUES ('vpn-1-year');

CREATE TABLE stock_codes (
    digest   TEXT PRIMARY KEY,
    type     TEXT NOT NULL REFERENCES stocks,
    sealed   TEXT NOT NULL,
    created  BIGINT NOT NULL,
    consumed BIGINT NOT NULL
);
CREATE INDEX stock_codes_by_use ON stock_codes (type, consumed, created);

CREATE TABLE code_grants (
    source      TEXT PRIMARY KEY,
    account_id  TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    type        TEXT NOT NULL REFERENCES stocks,
    code_digest TEXT UNIQUE REFERENCES stock_codes,
    created     BIGINT NOT NULL
);
CREATE INDEX code_grants_by_account ON code_grants (account_id);
