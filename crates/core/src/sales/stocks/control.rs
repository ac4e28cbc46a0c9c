//! Creating a stock and changing its settings. Each is safe to repeat.

use super::{
    Changes, Levels, OrderSecret, Patch, Settings, State, Stock, StockView, group, shared_plan,
    view,
};
use crate::base::{Caller, Error, FoundState, Id, Result, Right};
use crate::resource::{Action, Summary, default_peak, lifecycle};
use crate::storage::{BULK_BUDGET, Env};

/// Creates the stock unless it exists with the same settings, and says whether it did. It never
/// resets one.
pub async fn create(
    env: &Env,
    caller: &Caller,
    id: &Id,
    settings: Settings,
) -> Result<(StockView, bool)> {
    create_as(env, caller, id, settings, false).await
}

/// [`create`] for one of many, at a fifth of the cost. The rest is paid, and the stock is first
/// pushed, when it is first used. One with seats, a line or a raised peak is created as usual.
pub async fn create_dormant(
    env: &Env,
    caller: &Caller,
    id: &Id,
    settings: Settings,
) -> Result<(StockView, bool)> {
    // One copy serves such a peak for the second that the others take.
    let is_plain = settings.quantity.is_some()
        && settings.fair.is_none()
        && settings.peak_per_second <= default_peak();
    create_as(env, caller, id, settings, is_plain).await
}

#[tracing::instrument(name = "create", level = "debug", skip_all)]
async fn create_as(
    env: &Env,
    caller: &Caller,
    id: &Id,
    settings: Settings,
    is_dormant: bool,
) -> Result<(StockView, bool)> {
    let action = Action::on::<Stock>(env, caller.require(Right::Administer)?, "create", id);
    let (mut settings, gate) = settings.check()?;
    let op = env.operation(BULK_BUDGET);
    op.answer(async {
        let spelling = group::spelling(&op, &settings).await?;
        let plan = shared_plan::join(&op, id, &mut settings).await?;
        let secret = OrderSecret::load(&op).await?;
        let stock = Stock::new(env, settings, plan, spelling, secret).with_room_for_bursts();
        group::join(&op, id, &stock).await?;
        let the_same = |existing: &Stock| existing.was_made_by(&stock.settings);
        let (first, as_of) = ((&stock, State::new(gate)), op.now());
        let (head, is_new) =
            lifecycle::create_as(&op, id, first, is_dormant, &action, the_same).await?;
        if is_new && is_dormant {
            let total = stock.settings.quantity.unwrap_or(0) as i64;
            let numbers = Levels { total, ..Levels::default() };
            return Ok((StockView::of(&head, &Summary { as_of, numbers }), true));
        }
        Ok((view::exact(&op, &head).await?, is_new))
    })
    .await
}

/// Pauses, resumes, or changes the times, the limits, the holds or the peak. Unlike a poll, a stock can reopen.
#[tracing::instrument(level = "debug", skip_all)]
pub async fn patch(env: &Env, caller: &Caller, id: &Id, patch: &Patch) -> Result<StockView> {
    let is_for_admin = patch.changes != Changes::default();
    let by = caller.require(if is_for_admin { Right::Administer } else { Right::Operate })?;
    let action = Action::on::<Stock>(env, by, "patch", id).with_detail(patch);
    let op = env.operation(BULK_BUDGET);
    op.answer(async {
        let changed = lifecycle::change_if::<Stock>(
            &op,
            id,
            Some(&action),
            caller.if_version.as_deref(),
            |head| {
                let stock = &head.definition;
                let state = head.state.patched(stock, patch, env.now())?;
                let is_moved = state.opens_at != head.state.opens_at;
                if stock.has_draw() && is_moved && head.state.has_opened(env.now()) {
                    let why =
                        "the time of its draw has come, so opens_at cannot be moved".to_owned();
                    return Err(Error::WrongState { state: FoundState::Open, why });
                }
                stock.settings.fair.map_or(Ok(()), |fair| fair.check_opening(&state))?;
                Ok(state)
            },
        );
        let head = changed.await?;
        if let Some(limit) = &patch.changes.limit_group {
            group::set_limit(&op, by, &head.definition.settings, limit).await?;
        }
        view::exact(&op, &head).await
    })
    .await
}
