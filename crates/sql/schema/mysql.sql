-- Throng's tables, schema version 2. Safe to run again, and on the tables of version 1.
-- Times are UTC. The binary collation keeps apart ids and buyers that differ by case or accent.

CREATE TABLE IF NOT EXISTS throng_orders (
    id           VARCHAR(128) NOT NULL PRIMARY KEY,
    state        VARCHAR(32)  NOT NULL,
    buyer        VARCHAR(256) NOT NULL,
    reference    TEXT,
    reason       VARCHAR(32),
    created_at   DATETIME(3)  NOT NULL,
    updated_at   DATETIME(3)  NOT NULL,
    expires_at   DATETIME(3),
    version      BIGINT       NOT NULL,
    delivered_at DATETIME(6)  NOT NULL,
    INDEX throng_orders_buyer (buyer),
    INDEX throng_orders_delivered_at (delivered_at)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

-- MySQL has no ADD COLUMN IF NOT EXISTS.
SET @throng_columns = IF(
    EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
        AND table_name = 'throng_orders' AND column_name = 'transferred_to'),
    'DO 0',
    'ALTER TABLE throng_orders
        ADD COLUMN beyond_limit   BOOLEAN NOT NULL DEFAULT FALSE,
        ADD COLUMN transferred_to VARCHAR(128)'
);
PREPARE throng_columns FROM @throng_columns;
EXECUTE throng_columns;
DEALLOCATE PREPARE throng_columns;

CREATE TABLE IF NOT EXISTS throng_order_items (
    order_id VARCHAR(128) NOT NULL,
    stock    VARCHAR(128) NOT NULL,
    quantity BIGINT       NOT NULL,
    seats    TEXT,
    PRIMARY KEY (order_id, stock),
    INDEX throng_order_items_stock (stock)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS throng_set_aside (
    id           VARCHAR(128) NOT NULL PRIMARY KEY,
    version      BIGINT       NOT NULL,
    error        TEXT         NOT NULL,
    order_json   MEDIUMTEXT   NOT NULL,
    set_aside_at DATETIME(6)  NOT NULL
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS throng_schema (version BIGINT NOT NULL PRIMARY KEY) ENGINE = InnoDB;
INSERT INTO throng_schema (version)
    SELECT 2 FROM DUAL WHERE NOT EXISTS (SELECT 1 FROM throng_schema);
UPDATE throng_schema SET version = 2 WHERE version = 1;
