// Generated from crates/api/openapi.yaml by `make web`. Do not edit.

export interface paths {
    "/v1/polls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List polls */
        get: operations["listPolls"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        /**
         * Read the tally or the certified result
         * @description A poll with hidden results shows counts only to admins, operators and auditors, until it is published.
         */
        get: operations["getPoll"];
        /**
         * Create a poll
         * @description Other settings than those of the poll that exists give `already_exists`.
         */
        put: operations["createPoll"];
        post?: never;
        /** Delete a poll */
        delete: operations["deletePoll"];
        options?: never;
        head?: never;
        /**
         * Pause, reschedule or rate-limit a poll, or withdraw options
         * @description A closed poll never reopens.
         */
        patch: operations["changePoll"];
        trace?: never;
    };
    "/v1/polls/{id}/votes": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cast a ballot
         * @description This is always safe to repeat. Where a voter has one ballot, other choices than the first give `already_voted`. With `votes_per_voter` above 1, or `revote`, each vote needs a key, and one too many gives `limit_reached`. A withdrawn option gives `wrong_state`. Other conflicts are `not_open`, `paused` and `closed`.
         */
        post: operations["vote"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}/votes/batch": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Cast up to 500 ballots */
        post: operations["voteBatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}/votes/me": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        /** Read the caller's ballot */
        get: operations["getOwnBallot"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}/close": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Close a poll
         * @description With `certify` set to `auto`, the recount follows by itself.
         */
        post: operations["closePoll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}/certify": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start the recount of a closed poll */
        post: operations["certifyPoll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}/publish": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reveal hidden results */
        post: operations["publishPoll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}/exclusions": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        /** List exclusions */
        get: operations["listExclusions"];
        put?: never;
        /**
         * Exclude ballots, until certification starts
         * @description They stay on record and are not counted. The same request again changes nothing.
         */
        post: operations["exclude"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}/timeline": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        /**
         * List how the counts moved, oldest first
         * @description A point for each second in which they changed, for 30 minutes. Older points are a minute apart for a day, and an hour apart for 90 days.
         */
        get: operations["listPollTimeline"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/polls/{id}/ballots": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        /**
         * List ballots, in order of receipt
         * @description After certification these are exactly what `counts` and `digest` were computed from.
         */
        get: operations["listBallots"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read up to 100 counters */
        get: operations["getCounters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counters/add": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add to up to 100 counters
         * @description Each add succeeds or fails by itself.
         */
        post: operations["addMany"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counters/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        /**
         * Read a counter
         * @description One that was never written is 0.
         */
        get: operations["getCounter"];
        /**
         * Change a counter's settings
         * @description A counter needs no set-up. Its settings can change at any time.
         */
        put: operations["configureCounter"];
        post?: never;
        /** Delete a counter and its likes */
        delete: operations["deleteCounter"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counters/{id}/add": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add to a counter
         * @description A user may add only 1, and only where `writers` is `users`.
         */
        post: operations["add"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counters/{id}/likes/me": {
        parameters: {
            query?: {
                /** @description Services only. The user to act for. */
                user?: components["parameters"]["User"];
            };
            header?: never;
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        /** Ask whether the caller likes it */
        get: operations["getLike"];
        /**
         * Like
         * @description Counts a user once, however often it is sent.
         */
        put: operations["like"];
        post?: never;
        /** Take a like back */
        delete: operations["unlike"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/likes/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Ask which of up to 100 the caller likes */
        get: operations["getLikes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counter-groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the groups of counters */
        get: operations["listCounterGroups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counter-groups/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example post */
                name: components["schemas"]["GroupName"];
            };
            cookie?: never;
        };
        /** Read a group's settings */
        get: operations["getCounterGroup"];
        /**
         * Set up every counter whose id starts with the name and a colon
         * @description It replaces all of the group's settings. A counter is in the group with the longest name that fits, or else in `_`, and its own settings win. There can be 100 groups.
         */
        put: operations["configureCounterGroup"];
        post?: never;
        /** Delete a group, and keep its counters */
        delete: operations["deleteCounterGroup"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counter-imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Bring in another system's counts and likes
         * @description Safe to repeat at any time. Each counter succeeds or fails by itself, and may be named once. One request has at most 500 users in all.
         */
        post: operations["importCounters"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/counter-values": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List every counter that has been written, in no order
         * @description It reads the whole table. A page can be short or empty, and yet not be the last.
         */
        get: operations["listCounterValues"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stocks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List stocks */
        get: operations["listStocks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stocks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        /** Read what is left */
        get: operations["getStock"];
        /**
         * Create a stock
         * @description Other settings than those of the stock that exists give `already_exists`.
         */
        put: operations["createStock"];
        post?: never;
        /** Delete a stock */
        delete: operations["deleteStock"];
        options?: never;
        head?: never;
        /**
         * Pause, reschedule or rate-limit a stock
         * @description Orders can still be confirmed and cancelled while it is paused.
         */
        patch: operations["changeStock"];
        trace?: never;
    };
    "/v1/stocks/{id}/seats": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        /**
         * Read which seats of a section are free
         * @description Without `section` it has every row. A stock that has no rows answers 404.
         */
        get: operations["getSeats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stocks/{id}/draw": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        /**
         * Read what a draw is committed to, and then its seed
         * @description A stock without `fair.entries_from` answers 404.
         */
        get: operations["getDraw"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stocks/{id}/take": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Decrement if there is enough
         * @description Makes no order, and is a 400 on a fair or seated stock. Without a key, it is not safe to repeat after `outcome_unknown`.
         */
        post: operations["take"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stocks/{id}/restock": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add units or seats */
        post: operations["restock"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stocks/{id}/withdraw": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Remove units or seats that are available */
        post: operations["withdraw"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stocks/{id}/timeline": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        /**
         * List how the levels moved, oldest first
         * @description A point for each second in which they changed, for 30 minutes. Older points are a minute apart for a day, and an hour apart for 90 days.
         */
        get: operations["listStockTimeline"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stocks/{id}/books": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        /** Read where every unit is, past every cache */
        get: operations["getBooks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the orders of a stock or a buyer
         * @description A user may list only their own, which is the default. A service must name a stock or a buyer.
         */
        get: operations["listOrders"];
        put?: never;
        /**
         * Order all of the items or none
         * @description The order is `held` if any of its stocks has `hold_seconds`, and otherwise `confirmed`. A fair stock must be the only item. Conflicts are `sold_out`, `seat_taken`, `limit_reached`, `not_open`, `paused` and `closed`.
         */
        post: operations["order"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        /**
         * Read an order
         * @description Another user's order is a 404.
         */
        get: operations["getOrder"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Confirm a held order
         * @description Safe to repeat. Past `expires_at` it gives `wrong_state`, unless it is told to reacquire.
         */
        post: operations["confirmOrder"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{id}/extend": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Extend a hold
         * @description From then on, only a service may cancel it.
         */
        post: operations["extendOrder"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{id}/amend": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add to an order and remove from it, all or nothing
         * @description Its buyer may while it is held and not extended, and a service also once it is confirmed. What is added can be refused as an order can. `expires_at` stays.
         */
        post: operations["amendOrder"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel an order
         * @description Its buyer may while it is queued or held, and a service also once it is confirmed. The units and the buyer's allowance come back once. A service's cancel is final: it makes an expired order `cancelled`, which cannot be reacquired.
         */
        post: operations["cancelOrder"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/live/{kind}/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example polls */
                kind: components["parameters"]["Kind"];
                /** @example final */
                id: components["parameters"]["LiveId"];
            };
            cookie?: never;
        };
        /**
         * Learn how to subscribe to changes
         * @description The protocol is that of AppSync Events, and an event is the public reply of the resource. Private resources are not pushed (403). A stack deployed without push answers 404. With `section`, an event is the `SeatMap` of that section of a stock.
         */
        get: operations["getSubscription"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See who a token's holder is, and in which roles they may act */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See how the background work is doing */
        get: operations["getStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/actions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what admins did, newest first */
        get: operations["listActions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/set-aside": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List log and Kafka records that could not be applied */
        get: operations["listSetAside"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events/kept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List events that a destination has not taken
         * @description By destination, then oldest first. A page has 125 at most.
         */
        get: operations["listKeptEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try every kept event now
         * @description They are tried at growing intervals anyway. It is safe to repeat.
         */
        post: operations["resendEvents"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deliveries/resync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send one page of orders to SQL again
         * @description It changes no order, and is safe to repeat.
         */
        post: operations["resync"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/erasures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Remove a buyer from their orders, here and in SQL
         * @description The orders keep their ids, states and items, and lose `buyer` and `reference`. It is safe to repeat.
         */
        post: operations["erase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description Of a poll, option, counter, stock or seat. Case-sensitive. */
        Id: string;
        /** @description A voter, buyer or user. Any text of 1 to 256 bytes after trimming and Unicode NFC. */
        Person: string;
        /**
         * Format: date-time
         * @description RFC 3339, with any offset. Replies are in UTC.
         */
        Time: string;
        /** Format: date-time */
        OptionalTime: string | null;
        Count: number;
        Quantity: number;
        OptionalQuantity: number | null;
        Amount: number;
        /**
         * @description Writes a second to size for. It affects throughput and cost, never correctness.
         * @default 1000
         */
        Peak: number;
        /** @enum {string} */
        Writers: "users" | "services";
        /**
         * @default public
         * @enum {string}
         */
        Readers: "public" | "services";
        /**
         * @description `buffered` appends each write to a log, which a consumer applies in batches.
         * @default direct
         * @enum {string}
         */
        Ingest: "direct" | "buffered";
        /** @description Services are exempt. */
        RateLimit: {
            per_ip_per_minute?: components["schemas"]["OptionalQuantity"];
            per_device_per_minute?: components["schemas"]["OptionalQuantity"];
        } | null;
        Gate: {
            paused: boolean;
            opens_at: components["schemas"]["OptionalTime"];
            closes_at: components["schemas"]["OptionalTime"];
            rate_limit: components["schemas"]["RateLimit"];
        };
        /**
         * @description An absent field stays as it is, and a null one is removed.
         * @example {
         *       "paused": false
         *     }
         */
        GatePatch: {
            paused?: boolean;
            opens_at?: components["schemas"]["OptionalTime"];
            closes_at?: components["schemas"]["OptionalTime"];
            rate_limit?: components["schemas"]["RateLimit"];
        };
        Deleted: {
            id: components["schemas"]["Id"];
            deleted: boolean;
        };
        /** @description Null on the last page. */
        NextCursor: string | null;
        /**
         * @example {
         *       "options": [
         *         "a",
         *         {
         *           "id": "b",
         *           "label": "Bea"
         *         }
         *       ],
         *       "title": "Who wins?"
         *     }
         */
        PollSettings: {
            options: (components["schemas"]["Id"] | {
                id: components["schemas"]["Id"];
                label?: string | null;
            })[];
            title?: string | null;
            /** @default 1 */
            max_choices?: number;
            /**
             * @description Whether a ballot may name an option several times.
             * @default false
             */
            repeats?: boolean;
            opens_at?: components["schemas"]["OptionalTime"];
            closes_at?: components["schemas"]["OptionalTime"];
            /**
             * @default live
             * @enum {string}
             */
            results?: "live" | "hidden";
            /**
             * @default auto
             * @enum {string}
             */
            certify?: "auto" | "manual";
            ingest?: components["schemas"]["Ingest"];
            /**
             * @description With `fold`, voters whose ids differ only by case are one.
             * @default exact
             * @enum {string}
             */
            voter_case?: "exact" | "fold";
            peak_per_second?: components["schemas"]["Peak"];
            rate_limit?: components["schemas"]["RateLimit"];
            /** @default users */
            writers?: components["schemas"]["Writers"];
            readers?: components["schemas"]["Readers"];
            /**
             * @description How many ballots a voter may cast, one by one.
             * @default 1
             */
            votes_per_voter?: number;
            /**
             * @description With one vote a voter, the last ballot stands, up to 20 changes.
             * @default false
             */
            revote?: boolean;
            /**
             * @description With `email` or `phone`, all spellings of an address or number are one voter.
             * @default text
             * @enum {string}
             */
            voter_format?: "text" | "email" | "phone";
            /** @description The country in which a number with no `+` is dialled, such as `PL`. */
            phone_region?: string | null;
            /**
             * @description For how long after closing a vote whose `sent_at` was in time is still taken.
             * @default 0
             */
            grace_seconds?: number;
            /** @description A certified poll. Options with the same id start from its counts. */
            carry_from?: components["schemas"]["Id"] | null;
        };
        /**
         * @description An absent field stays as it is, and a null one is removed.
         * @example {
         *       "paused": false
         *     }
         */
        PollPatch: {
            paused?: boolean;
            opens_at?: components["schemas"]["OptionalTime"];
            closes_at?: components["schemas"]["OptionalTime"];
            rate_limit?: components["schemas"]["RateLimit"];
            /** @description Every option that takes no more votes. One that is left out takes them again. */
            withdrawn?: components["schemas"]["Id"][];
        };
        Poll: components["schemas"]["Gate"] & {
            id: components["schemas"]["Id"];
            /** @enum {string} */
            state: "scheduled" | "open" | "closed" | "certified";
            title: string | null;
            options: {
                id: components["schemas"]["Id"];
                label: string;
            }[];
            max_choices: number;
            repeats: boolean;
            /** @enum {string} */
            results: "live" | "hidden";
            /** @description Whether readers see the counts. */
            published: boolean;
            /** @enum {string} */
            certify: "auto" | "manual";
            ingest: components["schemas"]["Ingest"];
            /** @description For admins. How far a buffered poll has got with each log that feeds it. */
            logs?: {
                [key: string]: "open" | "draining" | "drained" | "gap";
            };
            readers: components["schemas"]["Readers"];
            /** @description Absent if 1. */
            votes_per_voter?: number;
            /** @description Absent if false. */
            revote?: boolean;
            /**
             * @description Absent if `text`.
             * @enum {string}
             */
            voter_format?: "text" | "email" | "phone";
            phone_region?: string;
            /** @description Absent if 0. */
            grace_seconds?: number;
            /** @description Absent if none is. */
            withdrawn?: components["schemas"]["Id"][];
            /** @description Absent while hidden. `counts` includes these, and `ballots` does not. */
            carried?: {
                poll: components["schemas"]["Id"];
                digest: string;
                counts: components["schemas"]["Counts"];
            };
            /** @description Once certified, if voters have several votes. */
            voters?: number;
            /** @description Absent while hidden. Excluded ballots drop out at certification. */
            ballots?: number;
            counts?: components["schemas"]["Counts"];
            /** @description Once certified. SHA-256 of the ballots. */
            digest?: string;
            /** @description Once certified, unless it would pass 2 MB. The counts of each segment. */
            segments?: {
                [key: string]: components["schemas"]["Counts"];
            };
            /** @description Once certified. Ballots not counted. */
            excluded?: number;
            /** @description Once certified. For each option, ballots stored minus the live tally. */
            drift?: {
                [key: string]: number;
            };
            as_of: components["schemas"]["Time"];
        };
        /** @description By option. */
        Counts: {
            [key: string]: components["schemas"]["Count"];
        };
        /**
         * @example {
         *       "choices": [
         *         "a"
         *       ]
         *     }
         */
        Vote: {
            choices: components["schemas"]["Id"][];
            /** @description Services only. Otherwise the voter is the caller. */
            voter?: components["schemas"]["Person"] | null;
            /** @description Services only. A country or a channel, counted apart at certification. */
            segment?: components["schemas"]["Segment"] | null;
            /** @description In place of the Idempotency-Key header. */
            key?: string | null;
            /** @description Services only. When the voter sent it. A poll with `grace_seconds` records it. */
            sent_at?: components["schemas"]["Time"] | null;
        };
        /** @description Text of 1 to 128 bytes, trimmed and in Unicode NFC, with no semicolon or control character. */
        Segment: string;
        /** @description The same for every request of one voter in one poll. It reveals no voter id. */
        ReceiptId: string;
        Receipt: {
            receipt: components["schemas"]["ReceiptId"];
            /** @description Absent from a 202. */
            choices?: components["schemas"]["Id"][];
            /** @description Votes or changes left, where a voter has more than one. */
            remaining?: number;
            /** @description Where voters have several votes, the choices of each of this voter's, oldest first. */
            ballots?: components["schemas"]["Id"][][];
        };
        /**
         * @example {
         *       "ballots": [
         *         {
         *           "voter": "+15550100",
         *           "choices": [
         *             "b"
         *           ],
         *           "segment": "sms"
         *         }
         *       ]
         *     }
         */
        VoteBatch: {
            /** @description A ballot with no voter, or with a bad value, is refused alone in `results`. */
            ballots: {
                voter?: string | null;
                choices: string[];
                segment?: string | null;
                key?: string | null;
                sent_at?: string | null;
            }[];
        };
        VoteResults: {
            results: (components["schemas"]["Outcome"] & {
                receipt?: components["schemas"]["ReceiptId"];
                remaining?: number;
            })[];
        };
        /**
         * @description Names 1 to 10,000 voters and receipts in all.
         * @example {
         *       "voters": [
         *         "bot-1"
         *       ],
         *       "reason": "Scripted"
         *     }
         */
        NewExclusion: {
            voters?: components["schemas"]["Person"][];
            receipts?: components["schemas"]["ReceiptId"][];
            reason: string;
        };
        Exclusion: {
            receipts: components["schemas"]["ReceiptId"][];
            reason: string;
            by: components["schemas"]["Person"];
            at: components["schemas"]["Time"];
        };
        ExclusionOutcome: components["schemas"]["Exclusion"] & {
            /** @description How many of those named have a ballot now. */
            matched: number;
            /** @description How many have none. Look for misspellings. */
            unmatched: number;
            unmatched_voters: components["schemas"]["Person"][];
            unmatched_receipts: components["schemas"]["ReceiptId"][];
        };
        Ballot: {
            receipt: components["schemas"]["ReceiptId"];
            /** @description In the order of the poll's options. */
            choices: components["schemas"]["Id"][];
            cast_at: components["schemas"]["Time"];
            segment?: components["schemas"]["Segment"];
            /** @description Why it is not counted. */
            excluded?: string;
            sent_at?: components["schemas"]["Time"];
        };
        PollPoint: {
            at: components["schemas"]["Time"];
            ballots: components["schemas"]["Count"];
            counts: components["schemas"]["Counts"];
        };
        StockPoint: {
            at: components["schemas"]["Time"];
            available: components["schemas"]["Count"];
            held: components["schemas"]["Count"];
            sold: components["schemas"]["Count"];
        };
        Counter: {
            id: components["schemas"]["Id"];
            value: number;
            as_of: components["schemas"]["Time"];
        };
        Counters: {
            values: {
                [key: string]: number;
            };
            as_of: components["schemas"]["Time"];
        };
        /** @description An absent field stays as it is. Until it is set, it follows the counter's group. */
        CounterSettings: {
            peak_per_second?: components["schemas"]["Peak"] | null;
            ingest?: components["schemas"]["Ingest"] | null;
            writers?: components["schemas"]["Writers"] | null;
            readers?: components["schemas"]["Readers"] | null;
            /** @description If false, a like or an unlike is a 403. */
            likes?: boolean | null;
            /** @description If false, a request to follow it is a 403. */
            live?: boolean | null;
        };
        /** @description The settings in force, whether the counter's own or its group's. */
        CounterConfiguration: {
            id: components["schemas"]["Id"];
            peak_per_second: number | null;
            ingest: components["schemas"]["Ingest"];
            writers: components["schemas"]["Writers"];
            readers: components["schemas"]["Readers"];
            likes: boolean;
            live: boolean;
            shards: number;
            log_lanes: number;
        };
        /** @description What the ids of a group's counters have before a colon, or `_`. */
        GroupName: string;
        /**
         * @example {
         *       "live": false,
         *       "rate_limit": {
         *         "per_user_per_minute": 60
         *       }
         *     }
         */
        CounterGroupSettings: {
            /** @default services */
            writers?: components["schemas"]["Writers"];
            readers?: components["schemas"]["Readers"];
            ingest?: components["schemas"]["Ingest"];
            /**
             * @description If false, a like or an unlike is a 403.
             * @default true
             */
            likes?: boolean;
            /**
             * @description If false, a request to follow is a 403.
             * @default true
             */
            live?: boolean;
            /** @description Of adds, likes and unlikes, over all of the group's counters. Services are exempt. */
            rate_limit?: {
                per_user_per_minute: components["schemas"]["Quantity"];
            } | null;
        };
        CounterGroup: {
            name: components["schemas"]["GroupName"];
        } & {
            /** @default services */
            writers: components["schemas"]["Writers"];
            readers: components["schemas"]["Readers"];
            ingest: components["schemas"]["Ingest"];
            /**
             * @description If false, a like or an unlike is a 403.
             * @default true
             */
            likes: boolean;
            /**
             * @description If false, a request to follow is a 403.
             * @default true
             */
            live: boolean;
            /** @description Of adds, likes and unlikes, over all of the group's counters. Services are exempt. */
            rate_limit: {
                per_user_per_minute: components["schemas"]["Quantity"];
            } | null;
        };
        DeletedGroup: {
            name: components["schemas"]["GroupName"];
            deleted: boolean;
        };
        CounterImport: {
            id: components["schemas"]["Id"];
            /** @description Its count in the other system, likers included. It replaces one imported before. */
            value?: components["schemas"]["Amount"] | null;
            /** @description Some of those who like it there. */
            users?: components["schemas"]["Person"][];
        };
        /**
         * @example {
         *       "counters": [
         *         {
         *           "id": "post:17",
         *           "value": 120,
         *           "users": [
         *             "ana",
         *             "ben"
         *           ]
         *         }
         *       ]
         *     }
         */
        CounterImports: {
            counters: components["schemas"]["CounterImport"][];
        };
        ImportOutcome: components["schemas"]["Outcome"] & {
            /** @description How many of its value and users were new. */
            imported?: number;
        };
        ImportResults: {
            results: components["schemas"]["ImportOutcome"][];
        };
        CounterValue: {
            id: components["schemas"]["Id"];
            value: number;
        };
        Add: {
            /** @default 1 */
            by?: components["schemas"]["Amount"];
        };
        Added: {
            id: components["schemas"]["Id"];
            added: components["schemas"]["Amount"];
        };
        /**
         * @example {
         *       "adds": {
         *         "views": 500,
         *         "shares": 2
         *       }
         *     }
         */
        Adds: {
            adds: {
                [key: string]: components["schemas"]["Amount"];
            };
        };
        AddResults: {
            results: {
                [key: string]: components["schemas"]["Outcome"];
            };
        };
        Liked: {
            liked: boolean;
        };
        Likes: {
            liked: {
                [key: string]: boolean;
            };
        };
        /**
         * @example {
         *       "quantity": 100,
         *       "hold_seconds": 600
         *     }
         */
        StockSettings: {
            quantity?: components["schemas"]["Count"] | null;
            seats?: components["schemas"]["Id"][] | null;
            limit_per_buyer?: components["schemas"]["OptionalQuantity"];
            /** @description The best row first, with up to 100,000 seats and 1,000 sections in all. */
            rows?: components["schemas"]["Row"][] | null;
            limit_group?: components["schemas"]["LimitGroup"];
            /**
             * @description Spellings of one address or number share their limits.
             * @default text
             * @enum {unknown}
             */
            buyer_format?: "text" | "email" | "phone";
            /**
             * @description With `phone`, the country in which a number with no `+` is dialled.
             * @example PL
             */
            phone_region?: string | null;
            /** @description How long an order is held for confirmation. Without it, orders confirm at once. */
            hold_seconds?: number | null;
            fair?: components["schemas"]["Fair"];
            opens_at?: components["schemas"]["OptionalTime"];
            closes_at?: components["schemas"]["OptionalTime"];
            peak_per_second?: components["schemas"]["Peak"];
            rate_limit?: components["schemas"]["RateLimit"];
            /** @default services */
            writers?: components["schemas"]["Writers"];
            readers?: components["schemas"]["Readers"];
        } & ({
            quantity: number;
        } | {
            seats: components["schemas"]["Id"][];
        } | {
            rows: components["schemas"]["Row"][];
        });
        /** @description Orders wait in a line, for this long at most, and are served in order of arrival. */
        Fair: {
            timeout_seconds: number;
            /**
             * @description While units are only held, the line waits, and what comes back goes to it in order.
             * @default false
             */
            wait_for_returns?: boolean;
            /** @description From then until `opens_at`, each buyer may enter one order in a draw for the first places. The timeout of those runs from `opens_at`. */
            entries_from?: components["schemas"]["Time"] | null;
        } | null;
        /** @description Seats that are side by side, so an aisle starts a new row. Has `seats` or `count`. */
        Row: {
            id: components["schemas"]["Id"];
            section?: components["schemas"]["Segment"] | null;
            seats?: components["schemas"]["Id"][] | null;
            /** @description Names the seats `{id}-1` onwards. */
            count?: number | null;
        } & ({
            seats: components["schemas"]["Id"][];
        } | {
            count: number;
        });
        /** @description One allowance over all the stocks that name it. They must agree on `per_buyer`. */
        LimitGroup: {
            id: components["schemas"]["Id"];
            per_buyer: components["schemas"]["Quantity"];
        } | null;
        SeatMap: {
            id: components["schemas"]["Id"];
            section?: string;
            rows: {
                id: components["schemas"]["Id"];
                /** @description A character for each seat, 1 if it is free. */
                free: string;
            }[];
            as_of: components["schemas"]["Time"];
        };
        /** @description All but `commitment` are there once the draw has been made. */
        Draw: {
            /** @description The SHA-256 of the text of `seed`, in hex. */
            commitment: string;
            seed?: string;
            entries?: components["schemas"]["Count"];
            /** @description The SHA-256 of the entries' sorted order ids, each followed by a line feed. */
            entries_digest?: string;
        };
        /** @description `total` is always `available` + `held` + `sold`. */
        Stock: components["schemas"]["Gate"] & {
            id: components["schemas"]["Id"];
            total: components["schemas"]["Count"];
            available: components["schemas"]["Count"];
            held: components["schemas"]["Count"];
            sold: components["schemas"]["Count"];
            available_seats?: components["schemas"]["Id"][];
            /** @description Of a stock that has rows, in place of `available_seats`. */
            sections?: {
                [key: string]: {
                    total: components["schemas"]["Count"];
                    available: components["schemas"]["Count"];
                };
            };
            /** @description Of a fair stock. */
            line?: {
                /** @description An estimate, when there are many. */
                waiting: number;
                /** @description Every `place` below this has its outcome. 0 until a draw has been made. */
                serving: number;
                /** @description The highest `place` that has its outcome, if that has passed one who waits for held seats. */
                reached?: number;
            };
            limit_group?: components["schemas"]["LimitGroup"];
            /** @enum {unknown} */
            buyer_format?: "email" | "phone";
            phone_region?: string;
            limit_per_buyer: components["schemas"]["OptionalQuantity"];
            hold_seconds: components["schemas"]["OptionalQuantity"];
            fair: components["schemas"]["Fair"];
            readers: components["schemas"]["Readers"];
            as_of: components["schemas"]["Time"];
        };
        Take: {
            /** @default 1 */
            quantity?: components["schemas"]["Quantity"];
        };
        Taken: {
            taken: components["schemas"]["Quantity"];
        };
        /**
         * @description Has `quantity` or `seats`, as the stock does.
         * @example {
         *       "quantity": 10
         *     }
         */
        Units: {
            quantity?: components["schemas"]["OptionalQuantity"];
            seats?: components["schemas"]["Id"][] | null;
        } & ({
            quantity: number;
        } | {
            seats: components["schemas"]["Id"][];
        });
        Restocked: components["schemas"]["Stock"] & {
            /** @description Not counting seats that the stock already had. */
            restocked: number;
        };
        Withdrawn: components["schemas"]["Stock"] & {
            withdrawn: components["schemas"]["Count"];
            /** @description How many of those asked for were not available. */
            shortfall: number;
        };
        Books: {
            total: number;
            available: number;
            held: number;
            sold: number;
            /** @description The part of `sold` that bare takes made. */
            taken: number;
            /** @description Equals `available` at rest. */
            units_in_buckets: number;
            /** @description With rows. */
            held_seats?: components["schemas"]["Id"][];
            /** @description With rows. */
            sold_seats?: components["schemas"]["Id"][];
            /** @description The seats that are held or sold, unless the stock has rows. */
            seats?: {
                [key: string]: {
                    /** @enum {string} */
                    state: "held" | "sold";
                    order: string;
                };
            };
        };
        /** @description Has `quantity` or `seats`, as the stock does. With rows, `quantity` asks for the best seats. */
        Item: {
            stock: components["schemas"]["Id"];
            quantity?: components["schemas"]["OptionalQuantity"];
            seats?: components["schemas"]["Id"][] | null;
            /** @description Where the best seats must be. */
            section?: components["schemas"]["Segment"] | null;
            /** @description Whether the best seats must be side by side, as they must if this is absent. */
            together?: boolean | null;
        } & ({
            quantity: number;
        } | {
            seats: components["schemas"]["Id"][];
        });
        /**
         * @example {
         *       "remove": [
         *         {
         *           "stock": "phone",
         *           "quantity": 1
         *         }
         *       ]
         *     }
         */
        Amendment: {
            add?: components["schemas"]["Item"][];
            /** @description Seats are removed by name. */
            remove?: components["schemas"]["Item"][];
        };
        /**
         * @example {
         *       "items": [
         *         {
         *           "stock": "phone",
         *           "quantity": 1
         *         }
         *       ],
         *       "buyer": "ana"
         *     }
         */
        NewOrder: {
            /** @description Each of a different stock, with at most 50 seats in all. */
            items: components["schemas"]["Item"][];
            /** @description Services only. Otherwise the buyer is the caller. */
            buyer?: components["schemas"]["Person"] | null;
            /** @description The shop's own text, of at most 1,024 bytes, returned as it came. */
            reference?: string | null;
        };
        Order: {
            id: string;
            /** @enum {string} */
            state: "queued" | "held" | "confirmed" | "cancelled" | "expired" | "refused";
            /** @description Null once it has been erased. */
            buyer: string | null;
            items: {
                stock: components["schemas"]["Id"];
                quantity?: components["schemas"]["Quantity"];
                seats?: components["schemas"]["Id"][];
            }[];
            reference: string | null;
            created_at: components["schemas"]["Time"];
            expires_at?: components["schemas"]["Time"];
            /**
             * @description Why the line refused it.
             * @enum {string}
             */
            reason?: "sold_out" | "limit_reached" | "seat_taken" | "timed_out";
            /** @description While queued, about where it stands. 1 is the front. */
            position?: number;
            /** @description Its number in the line, which never changes. An order that is served at once gets none. */
            place?: number;
        };
        Confirm: {
            /**
             * @description If the hold has expired, take the same items anew, as for a late payment.
             * @default false
             */
            reacquire?: boolean;
        };
        Extend: {
            /**
             * Format: date-time
             * @description At most 24 hours after creation.
             */
            expires_at: string;
        };
        Subscription: {
            /** @description Of the WebSocket. */
            url: string;
            channel: string;
            /** @description Goes in the handshake, and in each `subscribe` frame. It cannot publish. */
            auth: {
                host: string;
                "x-api-key": string;
            };
        };
        Me: {
            subject: components["schemas"]["Person"];
            roles: ("user" | "service" | "operator" | "auditor" | "admin")[];
        };
        Status: {
            as_of: components["schemas"]["Time"];
            /** @description Work that is due. With none, `tick` does not run. */
            active: number;
            last_tick_at?: components["schemas"]["OptionalTime"];
            tick_age_seconds?: number | null;
            /** @description About how many orders wait in each fair line that has any. */
            lines: {
                [key: string]: number;
            };
            log_lag_seconds?: number | null;
            /** @description Log and Kafka records that could not be applied. */
            set_aside_records: number;
            sql_lag_seconds?: number | null;
            /** @description Orders that SQL refused. */
            failed_deliveries: number;
            event_lag_seconds?: number | null;
            /** @description Events that a destination has not taken. */
            kept_events?: number;
            kafka_lag_seconds?: number | null;
        };
        Action: {
            at: components["schemas"]["Time"];
            by: components["schemas"]["Person"];
            action: string;
            /** @example polls/final */
            resource: string;
            /** @description What the request said. */
            detail?: unknown;
        };
        SetAside: {
            stream: string;
            shard: string;
            sequence: string;
            partition_key: string;
            arrived_at: components["schemas"]["Time"];
            cause: string;
            /** @description The record's length. */
            bytes: number;
            /** @description Its first 256 KiB. */
            data: string;
        };
        /**
         * @example {
         *       "person": "ana"
         *     }
         */
        Erasure: {
            person: components["schemas"]["Person"];
        };
        Erased: {
            /** @description How many orders of theirs are stored, all now erased. */
            orders: number;
        };
        KeptEvent: {
            /**
             * @example webhook
             * @example eventbridge
             * @example kafka
             */
            destination: string;
            id: string;
            /** @example order.confirmed */
            type: string;
            timestamp: components["schemas"]["Time"];
            /** @description The id of the order or the poll. */
            subject: string;
            /** @description Why the last try failed. */
            cause: string;
            kept_at: components["schemas"]["Time"];
            tried_at: components["schemas"]["Time"];
        };
        Resending: {
            /** @constant */
            resending: true;
        };
        Resync: {
            /** @description The `next_cursor` of the page before. */
            cursor?: string | null;
        };
        Resynced: {
            orders: components["schemas"]["Count"];
            next_cursor: components["schemas"]["NextCursor"];
        };
        PollList: {
            items: components["schemas"]["Poll"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        CounterGroupList: {
            items: components["schemas"]["CounterGroup"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        CounterValueList: {
            items: components["schemas"]["CounterValue"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        PollTimeline: {
            items: components["schemas"]["PollPoint"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        StockTimeline: {
            items: components["schemas"]["StockPoint"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        BallotList: {
            items: components["schemas"]["Ballot"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        ExclusionList: {
            items: components["schemas"]["Exclusion"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        StockList: {
            items: components["schemas"]["Stock"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        OrderList: {
            items: components["schemas"]["Order"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        ActionList: {
            items: components["schemas"]["Action"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        KeptEventList: {
            items: components["schemas"]["KeptEvent"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        SetAsideList: {
            items: components["schemas"]["SetAside"][];
            next_cursor: components["schemas"]["NextCursor"];
        };
        /** @enum {string} */
        Code: "invalid_request" | "unauthenticated" | "forbidden" | "not_found" | "method_not_allowed" | "too_large" | "already_exists" | "already_voted" | "not_open" | "paused" | "closed" | "sold_out" | "seat_taken" | "limit_reached" | "wrong_state" | "key_reused" | "rate_limited" | "internal" | "busy" | "outcome_unknown";
        /** @description Of one entry of a batch. A failure has the other fields too. */
        Outcome: {
            /** @description What the entry would have got alone. */
            status: number;
            code?: components["schemas"]["Code"];
            detail?: string;
            retryable?: boolean;
            /** @description With `limit_reached`. */
            limit?: number;
            /** @description With `wrong_state`. */
            state?: string;
            /**
             * Format: date-time
             * @description With `not_open`.
             */
            opens_at?: string;
        };
        Problem: {
            type: string;
            title: string;
            status: number;
            code: components["schemas"]["Code"];
            detail: string;
            /** @description Whether to send the same request again. */
            retryable: boolean;
            /** @description With `sold_out`, `seat_taken` and `limit_reached`. */
            stock?: string;
            /** @description With `sold_out`. */
            available?: number;
            /** @description With `seat_taken`. */
            seats?: components["schemas"]["Id"][];
            /** @description With `limit_reached`. */
            limit?: number;
            /** @description With `wrong_state`. */
            state?: string;
            /**
             * Format: date-time
             * @description With `not_open`.
             */
            opens_at?: string;
        };
    };
    responses: {
        /** @description The reply that `If-None-Match` names is still the current one. */
        NotModified: {
            headers: {
                [name: string]: unknown;
            };
            content?: never;
        };
        /** @description `invalid_request`: `detail` names the field and the cause. */
        Invalid: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `unauthenticated`: the token is missing or not valid. */
        Unauthenticated: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `forbidden`: the token's scope does not allow this. */
        Forbidden: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `not_found`. */
        NotFound: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description A final answer, which `code` gives. This request stored nothing. */
        Conflict: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `too_large`: the body is over its limit. */
        TooLarge: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `key_reused`: this key was used for a different request. */
        KeyReused: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `rate_limited`: too many requests from this address, device or user. */
        RateLimited: {
            headers: {
                "Retry-After": components["headers"]["Retry-After"];
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `busy`: certainly not applied. `outcome_unknown`: may have been applied. */
        Unavailable: {
            headers: {
                "Retry-After": components["headers"]["Retry-After"];
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
    };
    parameters: {
        /** @example final */
        PollId: components["schemas"]["Id"];
        /** @example phone */
        StockId: components["schemas"]["Id"];
        /** @example views */
        CounterId: components["schemas"]["Id"];
        OrderId: string;
        Section: components["schemas"]["Segment"];
        /** @example final */
        LiveId: components["schemas"]["Id"];
        /** @example polls */
        Kind: "polls" | "stocks" | "counters";
        /** @description Counters, separated by commas. */
        Ids: components["schemas"]["Id"][];
        /** @description Services only. The user to act for. */
        User: components["schemas"]["Person"];
        OfStock: components["schemas"]["Id"];
        OfBuyer: components["schemas"]["Person"];
        /** @description Services only. Read past every cache. */
        Consistent: boolean;
        /** @description The `next_cursor` of the page before. Any other text is refused. */
        Cursor: string;
        Limit: number;
        BallotLimit: number;
        /** @description Any number of requests with one key, from one caller, count once in 24 hours. */
        Key: string;
        /** @description Any number of requests with one key, from one caller or named buyer, count once. */
        RequiredKey: string;
        /** @description Required where a voter may vote more than once. One key of one voter is one vote. */
        VoteKey: string;
        /** @description Leaves out earlier points. */
        Since: components["schemas"]["Time"];
        /** @description For `per_device_per_minute`, when the token has no device claim. */
        Device: string;
        IfNoneMatch: string;
    };
    requestBodies: never;
    headers: {
        /** @description Absent when the request had a token. */
        ETag: string;
        /** @description A reply to a request with a token is never cached. */
        "Cache-Control": "public, max-age=1" | "no-store";
        /** @description Present when the key had been used. The body is the resource as it is now. */
        "Idempotent-Replayed": "true";
        /** @description Seconds. Present if `retryable`. */
        "Retry-After": number;
    };
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listPolls: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of polls. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PollList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    getPoll: {
        parameters: {
            query?: {
                /** @description Services only. Read past every cache. */
                consistent?: components["parameters"]["Consistent"];
            };
            header?: {
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The poll. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    "Cache-Control": components["headers"]["Cache-Control"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Poll"];
                };
            };
            304: components["responses"]["NotModified"];
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    createPoll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PollSettings"];
            };
        };
        responses: {
            /** @description It exists with these settings. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Poll"];
                };
            };
            /** @description Created. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Poll"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    deletePoll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone, and its data is being removed. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deleted"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    changePoll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PollPatch"];
            };
        };
        responses: {
            /** @description The poll as changed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Poll"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    vote: {
        parameters: {
            query?: never;
            header?: {
                /** @description Required where a voter may vote more than once. One key of one voter is one vote. */
                "Idempotency-Key"?: components["parameters"]["VoteKey"];
                /** @description For `per_device_per_minute`, when the token has no device claim. */
                "Throng-Device"?: components["parameters"]["Device"];
            };
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Vote"];
            };
        };
        responses: {
            /** @description The voter had already cast this vote. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description Stored. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            /** @description Logged, in a buffered poll. The first ballots that the poll allows stand. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["KeyReused"];
            429: components["responses"]["RateLimited"];
            503: components["responses"]["Unavailable"];
        };
    };
    voteBatch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["VoteBatch"];
            };
        };
        responses: {
            /** @description The outcome of each ballot, in order. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VoteResults"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    getOwnBallot: {
        parameters: {
            query?: {
                /** @description Services only. The user to act for. */
                user?: components["parameters"]["User"];
            };
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The ballot. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    closePoll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Closed. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Poll"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            503: components["responses"]["Unavailable"];
        };
    };
    certifyPoll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The recount is under way, or done. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Poll"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            503: components["responses"]["Unavailable"];
        };
    };
    publishPoll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Published. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Poll"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    listExclusions: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of exclusions. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExclusionList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    exclude: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewExclusion"];
            };
        };
        responses: {
            /** @description The record of the exclusion, and whom it matched. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExclusionOutcome"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    listPollTimeline: {
        parameters: {
            query?: {
                /** @description Leaves out earlier points. */
                since?: components["parameters"]["Since"];
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of points. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PollTimeline"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    listBallots: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["BallotLimit"];
            };
            header?: never;
            path: {
                /** @example final */
                id: components["parameters"]["PollId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of ballots. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BallotList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    getCounters: {
        parameters: {
            query: {
                /** @description Counters, separated by commas. */
                ids: components["parameters"]["Ids"];
                /** @description Services only. Read past every cache. */
                consistent?: components["parameters"]["Consistent"];
            };
            header?: {
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Their values. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    "Cache-Control": components["headers"]["Cache-Control"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Counters"];
                };
            };
            304: components["responses"]["NotModified"];
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    addMany: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any number of requests with one key, from one caller, count once in 24 hours. */
                "Idempotency-Key"?: components["parameters"]["Key"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Adds"];
            };
        };
        responses: {
            /** @description The outcome for each counter. */
            200: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AddResults"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["KeyReused"];
            503: components["responses"]["Unavailable"];
        };
    };
    getCounter: {
        parameters: {
            query?: {
                /** @description Services only. Read past every cache. */
                consistent?: components["parameters"]["Consistent"];
            };
            header?: {
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The counter. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    "Cache-Control": components["headers"]["Cache-Control"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Counter"];
                };
            };
            304: components["responses"]["NotModified"];
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    configureCounter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CounterSettings"];
            };
        };
        responses: {
            /** @description The settings now in force. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CounterConfiguration"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteCounter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It reads 0, and its data is being removed. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deleted"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    add: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any number of requests with one key, from one caller, count once in 24 hours. */
                "Idempotency-Key"?: components["parameters"]["Key"];
            };
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Add"];
            };
        };
        responses: {
            /** @description Counted. */
            200: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Added"];
                };
            };
            /** @description Logged, in a buffered counter. A key's first record stands. */
            202: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Added"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["KeyReused"];
            429: components["responses"]["RateLimited"];
            503: components["responses"]["Unavailable"];
        };
    };
    getLike: {
        parameters: {
            query?: {
                /** @description Services only. The user to act for. */
                user?: components["parameters"]["User"];
            };
            header?: never;
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Liked"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    like: {
        parameters: {
            query?: {
                /** @description Services only. The user to act for. */
                user?: components["parameters"]["User"];
            };
            header?: never;
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Counted. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Liked"];
                };
            };
            /** @description Logged, in a buffered counter. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Liked"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            429: components["responses"]["RateLimited"];
            503: components["responses"]["Unavailable"];
        };
    };
    unlike: {
        parameters: {
            query?: {
                /** @description Services only. The user to act for. */
                user?: components["parameters"]["User"];
            };
            header?: never;
            path: {
                /** @example views */
                id: components["parameters"]["CounterId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Taken back. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Liked"];
                };
            };
            /** @description Logged, in a buffered counter. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Liked"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            429: components["responses"]["RateLimited"];
            503: components["responses"]["Unavailable"];
        };
    };
    getLikes: {
        parameters: {
            query: {
                /** @description Counters, separated by commas. */
                ids: components["parameters"]["Ids"];
                /** @description Services only. The user to act for. */
                user?: components["parameters"]["User"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answers. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Likes"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    listCounterGroups: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of groups. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CounterGroupList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    getCounterGroup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example post */
                name: components["schemas"]["GroupName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The group. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CounterGroup"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    configureCounterGroup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example post */
                name: components["schemas"]["GroupName"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CounterGroupSettings"];
            };
        };
        responses: {
            /** @description The settings now in force. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CounterGroup"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteCounterGroup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example post */
                name: components["schemas"]["GroupName"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Its settings no longer apply. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeletedGroup"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    importCounters: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CounterImports"];
            };
        };
        responses: {
            /** @description The outcome for each counter, in order. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportResults"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    listCounterValues: {
        parameters: {
            query?: {
                /** @description Only ids that start with this and a colon. For `_`, those in no other group. */
                group?: components["schemas"]["GroupName"];
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of counters. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CounterValueList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    listStocks: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of stocks. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StockList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    getStock: {
        parameters: {
            query?: {
                /** @description Services only. Read past every cache. */
                consistent?: components["parameters"]["Consistent"];
            };
            header?: {
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The stock. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    "Cache-Control": components["headers"]["Cache-Control"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            304: components["responses"]["NotModified"];
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    createStock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StockSettings"];
            };
        };
        responses: {
            /** @description It exists with these settings. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            /** @description Created. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteStock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone, and its data is being removed. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deleted"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    changeStock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["GatePatch"];
            };
        };
        responses: {
            /** @description The stock as changed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Stock"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    getSeats: {
        parameters: {
            query?: {
                section?: components["parameters"]["Section"];
                /** @description Services only. Read past every cache. */
                consistent?: components["parameters"]["Consistent"];
            };
            header?: {
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The seats. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    "Cache-Control": components["headers"]["Cache-Control"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SeatMap"];
                };
            };
            304: components["responses"]["NotModified"];
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    getDraw: {
        parameters: {
            query?: {
                /** @description Services only. Read past every cache. */
                consistent?: components["parameters"]["Consistent"];
            };
            header?: {
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The draw. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    "Cache-Control": components["headers"]["Cache-Control"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draw"];
                };
            };
            304: components["responses"]["NotModified"];
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    take: {
        parameters: {
            query?: never;
            header?: {
                /** @description Any number of requests with one key, from one caller, count once in 24 hours. */
                "Idempotency-Key"?: components["parameters"]["Key"];
            };
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Take"];
            };
        };
        responses: {
            /** @description Taken. */
            200: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Taken"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["KeyReused"];
            503: components["responses"]["Unavailable"];
        };
    };
    restock: {
        parameters: {
            query?: never;
            header: {
                /** @description Any number of requests with one key, from one caller or named buyer, count once. */
                "Idempotency-Key": components["parameters"]["RequiredKey"];
            };
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Units"];
            };
        };
        responses: {
            /** @description Added to `total`. */
            200: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Restocked"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["KeyReused"];
            503: components["responses"]["Unavailable"];
        };
    };
    withdraw: {
        parameters: {
            query?: never;
            header: {
                /** @description Any number of requests with one key, from one caller or named buyer, count once. */
                "Idempotency-Key": components["parameters"]["RequiredKey"];
            };
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Units"];
            };
        };
        responses: {
            /** @description Removed from `total`. */
            200: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawn"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["KeyReused"];
            503: components["responses"]["Unavailable"];
        };
    };
    listStockTimeline: {
        parameters: {
            query?: {
                /** @description Leaves out earlier points. */
                since?: components["parameters"]["Since"];
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of points. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StockTimeline"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    getBooks: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example phone */
                id: components["parameters"]["StockId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The books. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Books"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    listOrders: {
        parameters: {
            query?: {
                stock?: components["parameters"]["OfStock"];
                buyer?: components["parameters"]["OfBuyer"];
                state?: "queued" | "held" | "confirmed" | "cancelled" | "expired" | "refused";
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of orders. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OrderList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    order: {
        parameters: {
            query?: never;
            header: {
                /** @description Any number of requests with one key, from one caller or named buyer, count once. */
                "Idempotency-Key": components["parameters"]["RequiredKey"];
                /** @description For `per_device_per_minute`, when the token has no device claim. */
                "Throng-Device"?: components["parameters"]["Device"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewOrder"];
            };
        };
        responses: {
            /** @description Held or confirmed. */
            201: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description Queued in a fair line. */
            202: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["KeyReused"];
            429: components["responses"]["RateLimited"];
            503: components["responses"]["Unavailable"];
        };
    };
    getOrder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The order. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    confirmOrder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Confirm"];
            };
        };
        responses: {
            /** @description Confirmed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    extendOrder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Extend"];
            };
        };
        responses: {
            /** @description Extended. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    amendOrder: {
        parameters: {
            query?: never;
            header: {
                /** @description Any number of requests with one key, from one caller or named buyer, count once. */
                "Idempotency-Key": components["parameters"]["RequiredKey"];
                /** @description For `per_device_per_minute`, when the token has no device claim. */
                "Throng-Device"?: components["parameters"]["Device"];
            };
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Amendment"];
            };
        };
        responses: {
            /** @description The order as it is now. */
            200: {
                headers: {
                    "Idempotent-Replayed": components["headers"]["Idempotent-Replayed"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            422: components["responses"]["KeyReused"];
            429: components["responses"]["RateLimited"];
            503: components["responses"]["Unavailable"];
        };
    };
    cancelOrder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["OrderId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Cancelled, or already over. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            503: components["responses"]["Unavailable"];
        };
    };
    getSubscription: {
        parameters: {
            query?: {
                section?: components["parameters"]["Section"];
            };
            header?: {
                "If-None-Match"?: components["parameters"]["IfNoneMatch"];
            };
            path: {
                /** @example polls */
                kind: components["parameters"]["Kind"];
                /** @example final */
                id: components["parameters"]["LiveId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Where to subscribe. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    "Cache-Control": components["headers"]["Cache-Control"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Subscription"];
                };
            };
            304: components["responses"]["NotModified"];
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            503: components["responses"]["Unavailable"];
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The caller. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            401: components["responses"]["Unauthenticated"];
        };
    };
    getStatus: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The status. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    listActions: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of actions. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ActionList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    listSetAside: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of records. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SetAsideList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    listKeptEvents: {
        parameters: {
            query?: {
                /** @description The `next_cursor` of the page before. Any other text is refused. */
                cursor?: components["parameters"]["Cursor"];
                limit?: components["parameters"]["Limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of events, without their data. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KeptEventList"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    resendEvents: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description They will be tried within a minute. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resending"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            503: components["responses"]["Unavailable"];
        };
    };
    resync: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Resync"];
            };
        };
        responses: {
            /** @description They are on their way. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resynced"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
    erase: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Erasure"];
            };
        };
        responses: {
            /** @description Erased here, and on its way to SQL. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Erased"];
                };
            };
            400: components["responses"]["Invalid"];
            401: components["responses"]["Unauthenticated"];
            403: components["responses"]["Forbidden"];
            413: components["responses"]["TooLarge"];
            503: components["responses"]["Unavailable"];
        };
    };
}
