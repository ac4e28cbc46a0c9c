-- Throng's tables, schema version 2. Safe to run again, and on the tables of version 1.

CREATE TABLE IF NOT EXISTS throng_orders (
    id           text        PRIMARY KEY,
    state        text        NOT NULL,
    buyer        text        NOT NULL,
    reference    text,
    reason       text,
    created_at   timestamptz NOT NULL,
    updated_at   timestamptz NOT NULL,
    expires_at   timestamptz,
    version      bigint      NOT NULL,
    delivered_at timestamptz NOT NULL
);
ALTER TABLE throng_orders
    ADD COLUMN IF NOT EXISTS beyond_limit   boolean NOT NULL DEFAULT false,
    ADD COLUMN IF NOT EXISTS transferred_to text;
CREATE INDEX IF NOT EXISTS throng_orders_buyer ON throng_orders (buyer);
CREATE INDEX IF NOT EXISTS throng_orders_delivered_at ON throng_orders (delivered_at);

CREATE TABLE IF NOT EXISTS throng_order_items (
    order_id text   NOT NULL,
    stock    text   NOT NULL,
    quantity bigint NOT NULL,
    seats    text,
    PRIMARY KEY (order_id, stock)
);
CREATE INDEX IF NOT EXISTS throng_order_items_stock ON throng_order_items (stock);

CREATE TABLE IF NOT EXISTS throng_set_aside (
    id           text        PRIMARY KEY,
    version      bigint      NOT NULL,
    error        text        NOT NULL,
    order_json   text        NOT NULL,
    set_aside_at timestamptz NOT NULL
);

CREATE TABLE IF NOT EXISTS throng_schema (version bigint PRIMARY KEY);
INSERT INTO throng_schema (version)
    SELECT 2 WHERE NOT EXISTS (SELECT 1 FROM throng_schema);
UPDATE throng_schema SET version = 2 WHERE version = 1;
