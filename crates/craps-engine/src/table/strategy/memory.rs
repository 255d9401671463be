//! What a plan remembers between rolls.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use crate::table::money::Cents;

/// Every number that a plan carries from roll to roll, and there is nowhere else to keep one. The
/// file's reader adds a slot for each that the file needs, so that it holds nothing idle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    numbers: SmallVec<[i64; 4]>,
    /// What is left of each `cancel` list.
    pub(super) lists: Vec<VecDeque<Cents>>,
}

/// Where one number is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(usize);

impl Memory {
    pub(super) fn add_slot(&mut self, start: i64) -> Slot {
        self.numbers.push(start);
        Slot(self.numbers.len() - 1)
    }

    /// A derived `clone_from` would allocate anew.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.numbers.clone_from(&other.numbers);
        self.lists.clone_from(&other.lists);
    }

    /// About the bytes that it holds on the heap.
    pub(crate) fn heap_size(&self) -> usize {
        let list_size =
            |list: &VecDeque<Cents>| size_of_val(list) + list.len() * size_of::<Cents>();
        size_of_val(&*self.numbers) + self.lists.iter().map(list_size).sum::<usize>()
    }
}

impl Index<Slot> for Memory {
    type Output = i64;

    fn index(&self, slot: Slot) -> &i64 {
        &self.numbers[slot.0]
    }
}

impl IndexMut<Slot> for Memory {
    fn index_mut(&mut self, slot: Slot) -> &mut i64 {
        &mut self.numbers[slot.0]
    }
}
