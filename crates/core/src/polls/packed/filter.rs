//! A run's Bloom filter, which says of nearly every voter who is not in the run that they are not.
//!
//! A receipt is a keyed digest already, so its own bits choose a line of 64 bytes, and one bit in
//! each of that line's eight words. Lines are stored in blocks that cost the least that a read can.
//! All of this is a stored format: a filter that is read by another rule would let a repeat count.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::polls::ballot::Receipt;
use crate::storage::{Call, Key, Stored, Write, bytes};

/// One voter in about 3,000 then matches falsely.
const BITS_PER_BALLOT: usize = 20;

const LINE_BYTES: usize = 64;

/// Leaves a block's keys 256 bytes of one read unit.
const BLOCK_LINES_MAX: usize = 60;

#[derive(Serialize, Deserialize)]
struct Block {
    number: usize,
    #[serde(with = "bytes")]
    lines: Vec<u8>,
}

impl Stored for Block {
    const NAME: &'static str = "block of a filter";
    const FORMAT: i64 = 3;
}

pub(super) struct Filter {
    /// One that has not been read is empty.
    blocks: Vec<Vec<u8>>,
    block_lines: usize,
}

impl Filter {
    /// That of a stored run of so many ballots, before any of it is read.
    pub fn unread(ballots: usize) -> Self {
        let lines = (ballots * BITS_PER_BALLOT).div_ceil(LINE_BYTES * 8).max(1);
        let blocks = lines.div_ceil(BLOCK_LINES_MAX);
        Self { blocks: vec![Vec::new(); blocks], block_lines: lines.div_ceil(blocks) }
    }

    /// One with room for so many ballots, which matches nobody yet.
    pub fn blank(ballots: usize) -> Self {
        let mut filter = Self::unread(ballots);
        filter.blocks.fill(vec![0; filter.block_lines * LINE_BYTES]);
        filter
    }

    /// Its size when all of it has been read.
    pub fn bytes(&self) -> usize {
        self.blocks.len() * self.block_lines * LINE_BYTES
    }

    /// A receipt's block, and where its line starts in that. The first two bytes chose its lane.
    fn place(&self, Receipt(bytes): Receipt) -> (usize, usize) {
        let one_of = |count: usize, at: usize| {
            let drawn = u32::from_be_bytes(std::array::from_fn(|index| bytes[at + index]));
            ((u64::from(drawn) * count as u64) >> 32) as usize
        };
        (one_of(self.blocks.len(), 2), one_of(self.block_lines, 6) * LINE_BYTES)
    }

    /// Its bit in each of the line's words.
    fn bits(Receipt(bytes): Receipt) -> [u64; 8] {
        let drawn = u128::from_be_bytes(bytes) as u64;
        std::array::from_fn(|word| 1 << ((drawn >> (6 * word)) % 64))
    }

    pub fn insert(&mut self, receipt: Receipt) {
        let (block, line) = self.place(receipt);
        let (words, _) = self.blocks[block][line..][..LINE_BYTES].as_chunks_mut();
        for (word, bit) in words.iter_mut().zip(Self::bits(receipt)) {
            *word = (u64::from_le_bytes(*word) | bit).to_le_bytes();
        }
    }

    /// False only if the run has no ballot of that receipt.
    #[inline]
    pub fn may_hold(&self, receipt: Receipt) -> bool {
        let (block, line) = self.place(receipt);
        self.blocks[block].get(line..line + LINE_BYTES).is_none_or(|line| {
            let words = line.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
            // With no branch, the processor fetches the lines of several voters at once.
            words.zip(Self::bits(receipt)).fold(0, |unset, (word, bit)| unset | (bit & !word)) == 0
        })
    }

    pub fn writes(self, key: impl Fn(usize) -> Key) -> impl Iterator<Item = Write> {
        let blocks = self.blocks.into_iter().enumerate();
        blocks.map(move |(number, lines)| Write::store(key(number), &Block { number, lines }))
    }

    /// Reads the blocks of `receipts` that it lacks.
    pub async fn read(
        &mut self,
        call: &Call<'_>,
        key: impl Fn(usize) -> Key,
        receipts: &[Receipt],
    ) -> Result<()> {
        if !self.blocks.iter().any(Vec::is_empty) {
            return Ok(());
        }
        let blocks = receipts.iter().map(|&receipt| self.place(receipt).0);
        let mut unread: BTreeSet<_> = blocks.filter(|&it| self.blocks[it].is_empty()).collect();
        // Blocks never change, so the cheaper read will do unless it misses one.
        for call in [call.eventually_consistent(), *call] {
            let keys: Vec<_> = unread.iter().map(|&block| key(block)).collect();
            for item in call.get_many(&keys).await? {
                let Block { number, lines } = item.decode()?;
                if unread.remove(&number) {
                    self.blocks[number] = lines;
                }
            }
        }
        // A run of format 2 has no filter, so anyone may be in it.
        for block in unread {
            self.blocks[block] = vec![u8::MAX; self.block_lines * LINE_BYTES];
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_matches_every_voter_of_its_run_and_few_others() {
        let mut random = StdRng::seed_from_u64(1);
        for ballots in [1, 600, 1_537, 40_000] {
            let mut filter = Filter::blank(ballots);
            let voters: Vec<_> = (0..ballots).map(|_| Receipt(random.random())).collect();
            voters.iter().for_each(|&voter| filter.insert(voter));
            assert!(voters.iter().all(|&voter| filter.may_hold(voter)));
            let others = (0..50_000).filter(|_| filter.may_hold(Receipt(random.random()))).count();
            assert!(others < 25, "{others} false matches among {ballots}");
            assert!(Filter::unread(ballots).may_hold(Receipt(random.random())));
        }
    }

    #[test]
    fn its_layout_is_the_stored_one() {
        let mut filter = Filter::blank(4_000);
        filter.insert("0000c000000040000000fc0000000241".parse().unwrap());
        assert_eq!((filter.blocks.len(), filter.block_lines), (3, 53));
        let set = filter.blocks[2].iter().copied().enumerate().filter(|(_, byte)| *byte != 0);
        let line = set.map(|(at, byte)| (at - 13 * LINE_BYTES, byte)).collect::<Vec<_>>();
        assert_eq!(line, [(0, 2), (9, 2), (16, 1), (24, 1), (32, 1), (40, 1), (48, 1), (63, 128)]);
    }
}
