//! A quick, fixed set of seeds. `make sim` runs many more.

use throng_sim::bench::{ROWS, Size};
use throng_sim::{SCENARIOS, Scenario};

#[test]
fn every_scenario_keeps_its_promises() {
    for scenario in SCENARIOS {
        for seed in 0..2 {
            scenario.run(seed, false).unwrap_or_else(|failure| panic!("{failure}"));
        }
    }
}

fn scenario(name: &str) -> &'static Scenario {
    SCENARIOS.iter().find(|scenario| scenario.name == name).unwrap()
}

fn check(name: &str, seeds: &[u64]) {
    for &seed in seeds {
        scenario(name).run(seed, false).unwrap_or_else(|failure| panic!("{failure}"));
    }
}

#[test]
fn a_line_refuses_nobody_for_units_that_came_back_during_its_round() {
    check("line", &[48, 88]);
}

#[test]
fn a_late_payment_for_the_best_seats_is_refused_only_if_they_are_gone() {
    check("rows", &[17]);
}

#[test]
fn requests_that_die_together_in_one_environment_replay_exactly() {
    let run = || scenario("overload").run(162, false).unwrap_or_else(|failure| panic!("{failure}"));
    assert_eq!(run(), run());
}

#[test]
fn a_crowd_does_not_keep_claiming_a_summary_on_a_full_table() {
    check("overload", &[13, 144]);
}

#[test]
fn a_wide_stock_is_not_summed_by_a_request_that_could_not_finish() {
    check("overload", &[874, 5261]);
}

#[test]
fn errors_on_a_full_table_set_off_no_sums_or_reads_for_the_last_units() {
    check("overload", &[16, 284, 352]);
}

#[test]
fn a_seed_replays_exactly() {
    for scenario in SCENARIOS {
        let run = || scenario.run(3, false).unwrap_or_else(|failure| panic!("{failure}"));
        assert_eq!(run(), run(), "{}", scenario.name);
    }
}

#[test]
fn the_quickest_load_rows_meet_their_targets() {
    let quickest = [
        "slow-store",
        "crawling-store",
        "stalled-store",
        "few-reads",
        "cold-counter",
        "quiet-write",
        "unknown-ids",
        "feed",
        "shared-writes",
        "small-hall",
        "stormy-draw",
        "dormant",
    ];
    for row in quickest.map(|name| ROWS.iter().find(|row| row.name == name).unwrap()) {
        let report = row.run(Size::Quick).unwrap();
        assert!(report.missed().next().is_none(), "{}: {report}", row.name);
    }
}
