//! Which of a voter's ballots are taken, and which stands.

use crate::polls::ballot::Ballot;
use crate::polls::definition::Poll;
use crate::polls::tally::Tally;

/// Keeps those of `logged` whose key is new and whose voter has votes left, and counts in `tally` those
/// that stand. `stored` are the same voters' earlier ballots. Both are in order of receipt, and one
/// voter's oldest first.
pub(super) fn admit<'b>(
    poll: &Poll,
    logged: &[&'b Ballot],
    mut stored: &[Ballot],
    tally: &mut Tally,
) -> Vec<&'b Ballot> {
    let mut taken: Vec<&Ballot> = Vec::with_capacity(logged.len());
    for voter in logged.chunk_by(|a, b| a.receipt == b.receipt) {
        let own = stored.iter().take_while(|it| it.receipt == voter[0].receipt).count();
        let (earlier, others) = stored.split_at(own);
        stored = others;
        let first_taken = taken.len();
        let mut standing = poll.standing_of(earlier).first().filter(|_| poll.settings.revote);
        for &ballot in voter {
            let newer = &taken[first_taken..];
            let has_votes_left = earlier.len() + newer.len() < poll.ballots_per_voter();
            let mut used = earlier.iter().chain(newer.iter().copied());
            if !has_votes_left || used.any(|it| it.key == ballot.key) {
                continue;
            }
            taken.push(ballot);
            if let Some(stood) = standing {
                if !poll.replaces(ballot.timing(), stood.timing()) {
                    continue;
                }
                tally.take_back(&stood.choices);
            }
            tally.count(&ballot.choices);
            standing = poll.settings.revote.then_some(ballot);
        }
    }
    taken
}
