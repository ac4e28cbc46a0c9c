//! O1: the store is slow or throttled for a while, and the crowd stays.

use std::time::Duration;

use anyhow::{Result, ensure};
use throng_local::Throughput;

use crate::crowd::{Stragglers, gather};
use crate::work::{PLENTY, Work};
use crate::world::World;

/// The settings, a call on the tick and its note, the write and a look at the key, and three of them again.
const CALLS_MAX: f64 = 8.0;

const RECOVERY: Duration = Duration::from_secs(3);

/// A late write can still get in a request's way.
const NORMAL_PERCENT: f64 = 95.0;

const PER_SECOND: u64 = 15;

#[derive(Clone, Copy, Debug)]
enum Ailment {
    SlowByMs(u64),
    FewReads,
    FewWrites,
}

pub async fn run(world: &World) -> Result<()> {
    use Ailment::{FewReads, FewWrites, SlowByMs};
    let work = world.pick(&Work::ALL);
    let ailment = world.pick(&[SlowByMs(80), SlowByMs(400), FewReads, FewWrites, FewWrites]);
    let (peak, units) = (world.pick(&[100, 5_000, 20_000]), world.pick(&[PER_SECOND, PLENTY]));
    work.prepare(world, peak, units).await?;

    let suffer = async {
        world.pause(1_000..=1_000).await;
        let began = world.now();
        let Throughput { read_units, write_units, .. } = Throughput::NEW_TABLE;
        match ailment {
            SlowByMs(delay_ms) => world.layer().set_delay(Duration::from_millis(delay_ms)),
            FewReads => world.set_throughput(Throughput::new(5.0, write_units)),
            FewWrites => world.set_throughput(Throughput::new(read_units, 5.0)),
        }
        world.pause(3_000..=3_000).await;
        world.layer().set_delay(Duration::ZERO);
        world.set_throughput(Throughput::NEW_TABLE);
        world.calm();
        (began, world.now())
    };
    let crowd = gather(world, &[(PER_SECOND, 9_000)], Stragglers::Leave, |n| work.request(n));
    let (crowd, (began, ended)) = futures::join!(crowd, suffer);

    let story = format!("{work:?} at a peak of {peak} with {units} units, under {ailment:?}");
    let (during, after) = (crowd.span(began..ended), crowd.span(ended + RECOVERY..));
    let calls = during.own_calls_each();
    ensure!(calls <= CALLS_MAX, "O1: {story} made {calls:.1} calls a request: {during}");
    let sold_out = if units < PLENTY { after.percent("sold_out") } else { 0.0 };
    let is_normal = after.percent("ok") + sold_out >= NORMAL_PERCENT;
    ensure!(is_normal, "O1: {RECOVERY:?} after {story}, the answers were {after}");
    Ok(())
}
